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
import { rememberVariant } from "../parts/variants.js";
import { errorSentence } from "../wording.js";

/** @import { ChoiceView, Tip, View } from "../render/types.js" */
/** @import { Seeking } from "../session/seeking.js" */
/** @import { Session } from "../session/session.js" */
/** @import { SessionEvent } from "../session/types.js" */
/** @import { Variant } from "../variants/types.js" */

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
  #variant;
  /** It tells whether a named opponent exists. */
  #opponent;

  /**
   * @param {Session} session
   * @param {Seeking} seeking
   * @param {Variant} variant
   */
  constructor(session, seeking, variant) {
    rememberVariant(variant.name);
    this.#session = session;
    this.#seeking = seeking;
    this.#variant = variant;
    this.#opponent = new Standing(session, variant);
  }

  /** @param {SessionEvent} event */
  onEvent(event) {
    const { opponent } = this.#seeking.seek;
    if (event.type === "connected" && opponent) this.#opponent.load(opponent);
  }

  /** @returns {View} */
  view() {
    const { refusal, isWaiting, isInviter, seek } = this.#seeking;
    if (refusal) {
      return { title: "Cannot join", note: errorSentence(refusal), actions: [homeAction()] };
    }
    if (!isWaiting) return this.#startingView();
    if (seek.room)
      return isInviter ? this.#inviteView(seek.room) : guestView(seek.room, this.#variant);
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
      choice: seek.house ? levelChoice(this.#variant) : undefined,
      board: { moves: [], unconfirmed: opening },
      actions: [homeAction("Cancel")],
    };
  }

  /** @returns {View} */
  #anyoneView() {
    const session = this.#session;
    const variant = this.#variant;
    return {
      title: "Searching…",
      note: `The ${variant.gameNoun} starts as soon as somebody else wants one.`,
      board: { moves: [], pulses: true },
      actions: [
        primary(inviteFriendAction(session, variant)),
        playHouseAction(session, variant),
        homeAction("Cancel"),
      ],
      tips: terminalTips("Or send in a bot:", "--bot", variant),
    };
  }

  /**
   * @param {string} room
   * @returns {View}
   */
  #inviteView(room) {
    const variant = this.#variant;
    const note = IS_LOCAL
      ? "This link works only on this computer, say in a second tab."
      : `Send the link or show the code. The ${variant.gameNoun} starts when they open it.`;
    return {
      ...linkView(addressWith({ room, variant: variant.name })),
      title: "Invite a friend",
      note,
      choice: this.#clockChoice(),
      tips: roomTips(room, variant),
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
    const link = addressWith({ vs: this.#session.names.own.name, variant: this.#variant.name });
    return { ...linkView(link), title: `Waiting for ${opponent}`, note };
  }
}

/**
 * For one who has opened a room's link, and finds nobody waiting there.
 * @param {string} room
 * @param {Variant} variant
 * @returns {View}
 */
function guestView(room, variant) {
  return {
    ...linkView(addressWith({ room, variant: variant.name })),
    title: "Waiting for your friend",
    note: `You are in the room. The ${variant.gameNoun} starts when they open the same link.`,
    tips: roomTips(room, variant),
  };
}

/** @param {string} inviteLink */
function linkView(inviteLink) {
  return { inviteLink, actions: [primary(copyLinkAction(inviteLink)), homeAction("Stop waiting")] };
}

/**
 * @param {string} room
 * @param {Variant} variant
 */
function roomTips(room, variant) {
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
  return [...tips, ...terminalTips("To join from a terminal:", `--human --room ${room}`, variant)];
}

/**
 * @param {string} text
 * @param {string} flags
 * @param {Variant} variant
 * @returns {Tip[]}
 */
function terminalTips(text, flags, { name }) {
  const command = clientCommand(name ? `${flags} --variant ${name}` : flags);
  return command ? [{ text, command }] : [];
}
