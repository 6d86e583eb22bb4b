// Starts the page: it makes the one session, and joins it to the browser.
//
// session/  holds the rules about connections, names, seeks, seats, rematches and
//           tournaments. It has no DOM.
// screens/  are the screens. Each describes a view, and gives the visitor's commands.
// parts/    are what screens share, and the header. The lists and the review load their own data.
// variants/ are the classic game and Ultimate, as values that the screens are given.
// render/   is all the code that changes the DOM. It knows nothing of the session.

import { setUpHeader } from "./parts/header.js";
import { startRouter } from "./router.js";
import { Session } from "./session/session.js";
import { browserStorage, tabStorage } from "./storage.js";

function openSocket() {
  const url = new URL("ws", location.href);
  url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  return new WebSocket(url);
}

const session = new Session(openSocket, { browser: browserStorage, tab: tabStorage });

// A phone that has slept, or has changed its network, may hold a socket that is long dead.
function checkConnection() {
  if (!document.hidden) session.checkConnection();
}

// To send a link, one leaves the page. A short clock must not start while a phone cannot show it.
function pauseTimedSeek() {
  const { activity } = session;
  const isTimedSeek = activity.kind === "seeking" && activity.seek.move_ms !== undefined;
  if (document.hidden && isTimedSeek && matchMedia("(hover: none)").matches) session.disconnect();
}

document.addEventListener("visibilitychange", checkConnection);
document.addEventListener("visibilitychange", pauseTimedSeek);
addEventListener("online", checkConnection);
addEventListener("pagehide", () => session.disconnect());

setUpHeader(session);
startRouter(session);
