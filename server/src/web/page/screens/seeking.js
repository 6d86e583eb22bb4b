// The screen between a seek and its game: the search for anyone, the invite link for a friend, or
// the wait for a named opponent.

import { addressWith } from "../address.js";
import {
  copyLinkAction,
  homeAction,
  inviteFriendAction,
  playHouseAction,
  primary,
} from "../parts/actions.js";
import { IS_LOCAL, PORT, clientCommand } from "../parts/command.js";
import { levelChoice } from "../parts/levels.js";
import { Standing } from "../parts/standing.js";
import { errorSentence } from "../wording.js";

/** @import { ChoiceView, Tip, View } from "../render/types.js" */
/** @import { Seeking } from "../session/seeking.js" */
/** @import { Session } from "../session/session.js" */
/** @import { SessionEvent } from "../session/types.js" */

const CLOCKS = [
  { label: "No hurry", ms: undefined },
  { label: "1 min a move", ms: 60_000 },
  { label: "20 s", ms: 20_000 },
  { label: "10 s", ms: 10_000 },
  { label: "5 s", ms: 5000 },
];

export class SeekingScreen {
  #session;
  #seeking;
  /** It tells whether a named opponent exists. */
  #opponent;

  /**
   * @param {Session} session
   * @param {Seeking} seeking
   */
  constructor(session, seeking) {
    this.#session = session;
    this.#seeking = seeking;
    this.#opponent = new Standing(session);
  }

  /** @param {SessionEvent} event */
  onEvent(event) {
    const { opponent } = this.#seeking.seek;
    if (event.type === "connected" && opponent) this.#opponent.load(opponent);
  }

  /** @returns {View} */
  view() {
    const { refusal, isWaiting, isHost, seek } = this.#seeking;
    if (refusal) {
      return { title: "Cannot join", note: errorSentence(refusal), actions: [homeAction()] };
    }
    if (!isWaiting) return this.#startingView();
    if (seek.room) return isHost ? this.#inviteView(seek.room) : guestView(seek.room);
    if (seek.opponent) return this.#challengeView(seek.opponent);
    return this.#anyoneView();
  }

  /**
   * Against the house it looks like the first screen, so that the board does not move.
   * @returns {View}
   */
  #startingView() {
    const { opening, seek } = this.#seeking;
    return {
      title: this.#session.isOnline ? "Starting…" : "Connecting…",
      choice: seek.house ? levelChoice() : undefined,
      board: { moves: [], unconfirmed: opening },
      actions: [homeAction("Cancel")],
    };
  }

  /** @returns {View} */
  #anyoneView() {
    const session = this.#session;
    return {
      title: "Searching…",
      note: "The game starts as soon as somebody else wants one.",
      board: { moves: [], pulses: true },
      actions: [
        primary(inviteFriendAction(session)),
        playHouseAction(session),
        homeAction("Cancel"),
      ],
      tips: terminalTips("Or send in a bot:", "--bot"),
    };
  }

  /**
   * @param {string} room
   * @returns {View}
   */
  #inviteView(room) {
    const note = IS_LOCAL
      ? "This link works only on this computer, say in a second tab."
      : "Send the link or show the code. The game starts when they open it.";
    return {
      ...linkView(addressWith({ room })),
      title: "Invite a friend",
      note,
      choice: this.#clockChoice(),
      tips: roomTips(room),
    };
  }

  /** @returns {ChoiceView} */
  #clockChoice() {
    const options = CLOCKS.map(({ label, ms }) => ({
      label,
      isChosen: ms === this.#seeking.seek.move_ms,
      choose: () => this.#session.chooseClock(ms),
    }));
    return { label: "Time for each move", options };
  }

  /**
   * @param {string} opponent
   * @returns {View}
   */
  #challengeView(opponent) {
    const { reply } = this.#opponent;
    const note =
      reply?.type === "error"
        ? errorSentence(reply)
        : "They see your challenge if they have this page open. Or send them the link.";
    const link = addressWith({ vs: this.#session.names.own.name });
    return { ...linkView(link), title: `Waiting for ${opponent}`, note };
  }
}

/**
 * For one who has opened a room's link, and finds nobody waiting there.
 * @param {string} room
 * @returns {View}
 */
function guestView(room) {
  return {
    ...linkView(addressWith({ room })),
    title: "Waiting for your friend",
    note: "You are in the room. The game starts when they open the same link.",
    tips: roomTips(room),
  };
}

/** @param {string} inviteLink */
function linkView(inviteLink) {
  return { inviteLink, actions: [primary(copyLinkAction(inviteLink)), homeAction("Stop waiting")] };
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
