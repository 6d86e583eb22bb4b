// What stands above every screen: the visitor's name, and notices about it and the connection.

import { byId, setText } from "../render/dom.js";
import { hideNotice, showLastingNotice, showNotice } from "../render/notice.js";
import { errorSentence } from "../wording.js";
import { openRenameDialog } from "./rename.js";

/** @import { ServerError } from "../protocol.js" */
/** @import { Session } from "../session/session.js" */

/** @param {Session} session */
export function setUpHeader(session) {
  let isReconnecting = false;

  byId("me").addEventListener("click", () => openRenameDialog(session));

  session.subscribe((event) => {
    switch (event.type) {
      case "stateChanged":
        setText(byId("me"), session.identity.name);
        break;
      case "nameRefused":
        showNotice(`The name ${event.oldName} is not free here, so you are ${event.newName}.`);
        break;
      case "disconnected":
        showLastingNotice(`${whyDisconnected(event.error)} Reconnecting…`);
        isReconnecting = true;
        break;
      case "connected":
        if (isReconnecting) hideNotice();
        isReconnecting = false;
        break;
    }
  });
}

/** @param {ServerError | undefined} error */
function whyDisconnected(error) {
  if (!error) return "No connection to the server.";
  if (error.code === "shutting_down") return "The server has stopped.";
  return errorSentence(error);
}
