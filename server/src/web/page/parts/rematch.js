// The words and the buttons for the next game after the visitor's own.

/** @import { Action } from "../render/types.js" */
/** @import { Playing } from "../session/playing.js" */
/** @import { Session } from "../session/session.js" */

/**
 * @param {Playing} playing
 * @returns {string | undefined} Nothing while nobody has asked.
 */
export function rematchNote({ rematch }) {
  switch (rematch.status) {
    case "open":
      return undefined;
    case "asked":
      return "Your offer of a rematch is open.";
    case "standing":
      return "They are away, and your offer stands.";
    case "wanted":
      return "They want a rematch!";
    case "off":
      return "The rematch is off.";
  }
}

/**
 * @param {Session} session
 * @param {Playing} playing
 * @returns {Action[]} The first is the next step.
 */
export function rematchActions(session, { rematch }) {
  const ask = () => session.askForRematch();
  const seek = () => session.playAgain();
  switch (rematch.status) {
    case "open":
      return [{ label: "Rematch", run: ask }];
    case "asked":
      return [{ label: "Rematch offered…" }];
    case "standing":
      return [{ label: "Rematch offered…" }, { label: "New opponent", run: seek }];
    case "wanted":
      return [{ label: "Accept rematch", run: ask }];
    case "off":
      return [{ label: rematch.isInRoom ? "Play again" : "New opponent", run: seek }];
  }
}
