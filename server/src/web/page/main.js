// Starts the page: it makes the one session, and joins it to the browser.
//
// session/  holds the rules about connections, seeks, seats, rematches and series. It has no DOM.
// screens/  say what each screen shows, as a view, and give the session the visitor's commands.
// render/   turns a view into DOM, and knows nothing of the session.

import { startRouter } from "./router.js";
import { setUpHeader } from "./screens/header.js";
import { Session } from "./session/session.js";
import * as storage from "./storage.js";

function openSocket() {
  const url = new URL("ws", location.href);
  url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  return new WebSocket(url);
}

const session = new Session(openSocket, storage);

// A phone that has slept, or has changed its network, may hold a socket that is long dead.
function checkConnection() {
  if (!document.hidden) session.checkConnection();
}

document.addEventListener("visibilitychange", checkConnection);
addEventListener("online", checkConnection);
addEventListener("pagehide", () => session.disconnect());

setUpHeader(session);
startRouter(session);
