// What waits for the visitor's name, whatever the visitor is doing: its running games, and those
// who want to play it.

import { isFree } from "./seats.js";

/** @import { InboxMessage, RematchRequest, Seat } from "../protocol.js" */
/** @import { Reminder } from "./types.js" */

export class Inbox {
  /** @type {Seat[]} */
  seats = [];
  /** @type {RematchRequest[]} */
  #rematches = [];
  /** @type {string[]} */
  #challenges = [];

  /**
   * Returns the seats whose games have ended since the last news.
   * @param {Pick<InboxMessage, "seats"> & Partial<InboxMessage>} news
   */
  update({ seats, rematches = [], challenges = [] }) {
    const hasEnded = (/** @type {Seat} */ old) => !seats.some((seat) => seat.game === old.game);
    const ended = this.seats.filter(hasEnded);
    this.seats = seats;
    this.#rematches = rematches;
    this.#challenges = challenges;
    return ended;
  }

  /** @param {number} game This tab has it in sight, and will see how it ends. */
  forgetSeat(game) {
    this.seats = this.seats.filter((seat) => seat.game !== game);
  }

  /**
   * The most pressing thing that the visitor does not see.
   * @param {number | undefined} shownGame
   * @param {boolean} isPlaying Then only a game that is being lost by absence is worth a word.
   * @returns {Reminder | undefined}
   */
  reminder(shownGame, isPlaying) {
    const seats = this.seats.filter((seat) => seat.game !== shownGame);
    const free = seats.findLast(isFree);
    if (free) return { type: "unattendedGame", game: free.game, me: free.me };
    if (isPlaying) return undefined;

    const rematch = this.#rematches.find((request) => request.game !== shownGame);
    if (seats.length > 0) return { type: "gameElsewhere", game: seats[0].game, me: seats[0].me };
    if (rematch) return { type: "rematch", ...rematch };
    if (this.#challenges.length > 0) return { type: "challenge", name: this.#challenges[0] };
    return undefined;
  }
}
