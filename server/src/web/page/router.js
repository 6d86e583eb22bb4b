// Keeps three things in step: the address, the session's activity and the screen.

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
import { redraw, setScreen } from "./render/render.js";
import { HomeScreen } from "./screens/home.js";
import { LoadingScreen } from "./screens/loading.js";
import { PlayerScreen } from "./screens/player.js";
import { PlayingScreen } from "./screens/playing.js";
import { SeekingScreen } from "./screens/seeking.js";
import { WatchingScreen } from "./screens/watching.js";
import { restoreScroll, startKeepingScroll } from "./scroll.js";

/** @import { Screen } from "./screens/types.js" */
/** @import { Session } from "./session/session.js" */
/** @import { Cause, SessionState } from "./session/types.js" */

const REFRESH_MS = 2000;

/** @param {Session} session */
export function startRouter(session) {
  /** @type {Screen | undefined} */
  let screen;

  session.subscribe((event) => {
    if (event.type === "activityChanged") {
      updateAddress(session, event.cause);
      screen = screenFor(session);
      setScreen(screen);
      restoreScroll();
    } else if (event.type === "stateChanged") {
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
 * @returns {Screen}
 */
function screenFor(session) {
  const { activity } = session;
  switch (activity.kind) {
    case "seeking":
      return new SeekingScreen(session, activity);
    case "playing":
      return new PlayingScreen(session, activity);
    case "watching":
      return new WatchingScreen(session, activity);
    case "overview": {
      const files = import("./screens/overview.js");
      return new LoadingScreen(
        files.then((loaded) => () => loaded.overviewScreen(session, activity)),
      );
    }
    case "idle": {
      const player = queryValue("player");
      return player ? new PlayerScreen(session, player) : new HomeScreen(session);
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
