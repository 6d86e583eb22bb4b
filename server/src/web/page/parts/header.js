// What stands above every screen: the visitor's name, notices about the name and the connection,
// and a reminder of what waits for the visitor elsewhere.

import {
  drawNameButton,
  drawReminder,
  hideNotice,
  showLastingNotice,
  showLongNotice,
} from "../render/header.js";
import { errorSentence, shortName } from "../wording.js";
import { askForName } from "./name.js";

/** @import { ServerError } from "../protocol.js" */
/** @import { ReminderView } from "../render/types.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Reminder } from "../session/types.js" */

/** @param {Session} session */
export function setUpHeader(session) {
  let isReconnecting = false;

  session.subscribe((event) => {
    switch (event.type) {
      case "stateChanged":
        drawNameButton(session.names.own.name, () => askForName(session));
        drawReminder(reminderView(session));
        break;
      case "nameRefused":
        showLongNotice(`The name ${event.oldName} is not free here, so you are ${event.newName}.`);
        break;
      case "hostingRefused":
        showLongNotice(errorSentence(event.error));
        break;
      case "ownGameOver":
        if (event.wasUnattended)
          showLongNotice("The game that you left has ended. See Your games.");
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
  if (!error) return "No connection.";
  if (error.code === "shutting_down") return "The server stopped.";
  return errorSentence(error);
}

/**
 * @param {Session} session
 * @returns {ReminderView | undefined}
 */
function reminderView(session) {
  const { reminder } = session;
  if (!reminder) return undefined;
  let ignore;
  if ("name" in reminder) ignore = () => session.ignoreRequestOf(reminder.name);
  if (reminder.type === "tournament") ignore = () => session.ignoreTournament();
  return { ...reminderWords(reminder), run: () => session.acceptReminder(reminder), ignore };
}

/** @param {Reminder} reminder */
function reminderWords(reminder) {
  switch (reminder.type) {
    case "unattendedGame":
      return { text: "Return now, or you lose.", label: "Return to your game" };
    case "gameElsewhere":
      return { text: "Your game is on in another tab or on another device.", label: "Play here" };
    case "tournament":
      return { text: "Your tournament games come only to its page.", label: "Go back" };
    case "rematch":
      return { text: `${shortName(reminder.name)} wants a rematch.`, label: "Accept" };
    case "challenge": {
      const game = reminder.variant ? " to Ultimate" : "";
      return { text: `${shortName(reminder.name)} challenges you${game}.`, label: "Accept" };
    }
  }
}
