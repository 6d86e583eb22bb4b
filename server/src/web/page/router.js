// Keeps three things in step: the address, the session's activity and the screen.

import {
  loadState,
  navigate,
  onNavigation,
  pushAddress,
  queryValue,
  replaceAddress,
  saveState,
} from "./address.js";
import { redraw, setScreen } from "./render/render.js";
import { HomeScreen } from "./screens/home.js";
import { PlayerScreen } from "./screens/player.js";
import { PlayingScreen } from "./screens/playing.js";
import { SeekingScreen } from "./screens/seeking.js";
import { WatchingScreen } from "./screens/watching.js";

/** @import { Screen } from "./screens/types.js" */
/** @import { Session } from "./session/session.js" */
/** @import { Cause } from "./session/types.js" */

const REFRESH_MS = 2000;

/** @param {Session} session */
export function startRouter(session) {
  /** @type {Screen} */
  let screen;

  session.subscribe((event) => {
    if (event.type === "activityChanged") {
      updateAddress(session, event.cause);
      screen = screenFor(session);
      setScreen(screen);
    } else if (event.type === "stateChanged") {
      saveState(session.state);
      redraw();
    } else {
      screen.onEvent?.(event);
    }
  });

  addEventListener("click", followLink);
  onNavigation(() => session.open(loadState()));
  session.open(loadState());

  setInterval(() => {
    if (!document.hidden) screen.refresh?.();
  }, REFRESH_MS);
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
    case "idle": {
      const player = queryValue("player");
      return player ? new PlayerScreen(session, player) : new HomeScreen(session, activity);
    }
  }
}

/**
 * @param {Session} session
 * @param {Cause} cause
 */
function updateAddress(session, cause) {
  if (cause === "open") return;
  if (cause === "seek") {
    pushAddress(session.state);
  } else {
    // A game takes the place of its seek, or Back would seek again.
    replaceAddress(session.state);
  }
  scrollTo(0, 0);
}

/**
 * Every link leads to this same page. With a modifier key, the browser opens it in its own way.
 * @param {MouseEvent} event
 */
function followLink(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link) return;
  event.preventDefault();
  navigate(link.href);
}
