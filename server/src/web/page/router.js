// Keeps three things in step: the address, the session's activity and the screen. A screen is made
// for one activity and one variant.

import {
  loadState,
  navigate,
  onNavigation,
  pushAddress,
  queryValue,
  replaceAddress,
  saveState,
  takeNameFromAddress,
} from "./address.js";
import { openNameLink } from "./parts/name.js";
import { shownVariant, variantOfAddress } from "./parts/variants.js";
import { useLayout } from "./render/board.js";
import { redraw, setScreen } from "./render/render.js";
import { HomeScreen } from "./screens/home.js";
import { LoadingScreen } from "./screens/loading.js";
import { PlayingScreen } from "./screens/playing.js";
import { SeekingScreen } from "./screens/seeking.js";
import { WatchingScreen } from "./screens/watching.js";
import { restoreScroll, startKeepingScroll } from "./scroll.js";
import { loadVariant, loadedVariant } from "./variants/loading.js";

/** @import { VariantName } from "./protocol.js" */
/** @import { Screen } from "./screens/types.js" */
/** @import { Session } from "./session/session.js" */
/** @import { Cause, SessionState } from "./session/types.js" */
/** @import { Variant } from "./variants/types.js" */

const REFRESH_MS = 2000;

/** @param {Session} session */
export function startRouter(session) {
  /** @type {Screen | undefined} */
  let screen;
  /** @type {VariantName} */
  let variant;

  function replaceScreen() {
    const isIdle = session.activity.kind === "idle";
    variant = isIdle ? variantOfAddress() : shownVariant(session, variant);
    screen = screenOnceLoaded(session, variant);
    setScreen(screen);
  }

  session.subscribe((event) => {
    if (event.type === "activityChanged") {
      updateAddress(session, event.cause);
      replaceScreen();
      restoreScroll();
    } else if (event.type === "stateChanged") {
      // The link of a game or a tournament does not tell its variant, so the server does.
      if (shownVariant(session, variant) !== variant) replaceScreen();
      saveState(session.state);
      redraw();
    } else {
      screen?.onEvent?.(event);
    }
  });

  addEventListener("click", followLink);
  startKeepingScroll();
  // A reload goes on with what was asked for. Whoever has left it and comes back asks anew.
  onNavigation(() => openAddress(session, { wantsRematch: undefined, knownGame: undefined }));
  openAddress(session, {});

  setInterval(() => {
    if (!document.hidden) screen?.refresh?.();
  }, REFRESH_MS);
}

/**
 * @param {Session} session
 * @param {SessionState} changes To what the history entry remembers.
 */
async function openAddress(session, changes) {
  const sharedName = takeNameFromAddress();
  if (sharedName) await openNameLink(session, sharedName);
  session.open({ ...loadState(), ...changes });
}

/**
 * @param {Session} session
 * @param {VariantName} name
 * @returns {Screen}
 */
function screenOnceLoaded(session, name) {
  const variant = loadedVariant(name);
  if (variant) return screenFor(session, variant);
  return new LoadingScreen(loadVariant(name).then((loaded) => () => screenFor(session, loaded)));
}

/**
 * @param {Session} session
 * @param {Variant} variant
 * @returns {Screen}
 */
function screenFor(session, variant) {
  useLayout(variant.layout);
  const { activity } = session;
  switch (activity.kind) {
    case "seeking":
      return new SeekingScreen(session, activity, variant);
    case "playing":
      return new PlayingScreen(session, activity, variant);
    case "watching":
      return new WatchingScreen(session, activity, variant);
    case "overview": {
      const files = import("./screens/overview.js");
      return new LoadingScreen(
        files.then((loaded) => () => loaded.overviewScreen(session, activity, variant)),
      );
    }
    case "idle": {
      const player = queryValue("player");
      if (!player) return new HomeScreen(session, variant);
      const file = import("./screens/player.js");
      return new LoadingScreen(
        file.then((loaded) => () => new loaded.PlayerScreen(session, player, variant)),
      );
    }
  }
}

/**
 * @param {Session} session
 * @param {Cause} cause
 */
function updateAddress(session, cause) {
  if (cause === "open") return;
  if (cause === "chosen") {
    pushAddress(session.state);
  } else {
    // A game takes the place of its seek, or Back would seek again.
    replaceAddress(session.state);
  }
}

/**
 * Every link leads to this same page. With a modifier key, the browser opens it in its own way.
 * @param {MouseEvent} event
 */
function followLink(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || link.target) return;
  event.preventDefault();
  navigate(link.href);
}
