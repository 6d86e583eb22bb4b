// The screen between a seek and its game: the search for anyone, or the invite link for a friend.

import { addressWith } from "../address.js";
import {
  copyLinkAction,
  homeAction,
  inviteFriendAction,
  playHouseAction,
  primary,
} from "../parts/actions.js";
import { PORT, clientCommand } from "../parts/command.js";
import { levelsView } from "../parts/levels.js";
import { errorSentence } from "../wording.js";

/** @import { Action, Tip, View } from "../render/types.js" */
/** @import { Seeking } from "../session/seeking.js" */
/** @import { Session } from "../session/session.js" */

/** Whether the page was opened at an address that no other computer can use. */
const IS_LOCAL = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

export class SeekingScreen {
  #session;
  #seeking;

  /**
   * @param {Session} session
   * @param {Seeking} seeking
   */
  constructor(session, seeking) {
    this.#session = session;
    this.#seeking = seeking;
  }

  /** @returns {View} */
  view() {
    const { refusal, isWaiting, seek } = this.#seeking;
    if (refusal) {
      return { title: "Cannot join", note: errorSentence(refusal), actions: [homeAction()] };
    }
    if (!isWaiting) return this.#startingView();
    if (seek.room) return this.#roomView(seek.room);
    return this.#anyoneView();
  }

  /**
   * Against the house it looks like the first screen, so that the board does not move.
   * @returns {View}
   */
  #startingView() {
    const { opening, seek } = this.#seeking;
    return {
      title: "Starting…",
      levels: seek.house ? levelsView() : undefined,
      board: { moves: opening ? [opening] : [] },
    };
  }

  /** @returns {View} */
  #anyoneView() {
    return {
      title: "Searching…",
      note: "The game starts as soon as somebody else wants one.",
      board: { moves: [], pulses: true },
      actions: [primary(inviteFriendAction(this.#session)), ...this.#waysOut()],
      tips: terminalTips("Or send in a bot:", "--bot"),
    };
  }

  /**
   * @param {string} room
   * @returns {View}
   */
  #roomView(room) {
    const inviteLink = addressWith({ room });
    const friend = this.#seeking.lastOpponent;
    return {
      title: friend ? "Waiting…" : "Invite a friend",
      note: roomNote(friend),
      inviteLink,
      actions: [primary(copyLinkAction(inviteLink)), ...this.#waysOut()],
      tips: roomTips(room),
    };
  }

  /** @returns {Action[]} */
  #waysOut() {
    return [playHouseAction(this.#session), homeAction("Cancel")];
  }
}

/** @param {string | undefined} friend Who played the last game in this room. */
function roomNote(friend) {
  if (friend) return `The next game starts when ${friend} comes back to this room.`;
  if (IS_LOCAL) return "This link works only on this computer, say in a second tab.";
  return "Send the link or show the code. The game starts when they open it.";
}

/** @param {string} room */
function roomTips(room) {
  /** @type {Tip[]} */
  const tips = [];
  if (IS_LOCAL) {
    tips.push({
      text:
        "For a friend elsewhere, start the server like this, then open this page at this " +
        "computer’s network address and invite again.",
      command: `ttt-server --listen 0.0.0.0:${PORT}`,
      isWarning: true,
    });
  }
  // A stranger may have chosen the room, and the command is made to be pasted into a shell.
  const isSafeInShell = /^\w[\w-]*$/.test(room);
  if (!isSafeInShell) return tips;
  return [...tips, ...terminalTips("To join from a terminal:", `--human --room ${room}`)];
}

/**
 * @param {string} text
 * @param {string} flags
 * @returns {Tip[]}
 */
function terminalTips(text, flags) {
  const command = clientCommand(flags);
  return command ? [{ text, command }] : [];
}
