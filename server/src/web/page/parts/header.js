// What stands above every screen: the visitor's name with the dialog that changes it, and notices
// about the name and the connection.

import { drawNameButton, hideNotice, showLastingNotice, showNotice } from "../render/header.js";
import { closeRenameDialog, openRenameDialog, showRefusal } from "../render/rename.js";
import { errorSentence } from "../wording.js";

/** @import { ServerError } from "../protocol.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Identity } from "../session/types.js" */

/** @param {Session} session */
export function setUpHeader(session) {
  let isReconnecting = false;

  function askForName() {
    openRenameDialog(session.identity, (entered) => rename(session, entered));
  }

  session.subscribe((event) => {
    switch (event.type) {
      case "stateChanged":
        drawNameButton(session.identity.name, askForName);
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

/**
 * @param {Session} session
 * @param {Identity} identity
 */
async function rename(session, identity) {
  const outcome = await session.rename(identity);
  switch (outcome.type) {
    case "renamed":
      closeRenameDialog();
      if (outcome.gameKeepsOldName) showNotice("Saved. This game stays under your old name.");
      break;
    case "refused":
      showRefusal(whyRefused(outcome.error));
      break;
    case "noAnswer":
      showRefusal("The server does not answer. Try again.");
      break;
  }
}

/** @param {ServerError} error */
function whyRefused(error) {
  if (error.code !== "name_taken") return errorSentence(error);
  return "That name is claimed. If it is yours, enter its token above.";
}
