// What waits for the visitor's name, whatever the visitor is doing: its running games, and those
// who want to play it.

import { isFree } from "./seats.js";

/** @import { InboxMessage, Seat } from "../protocol.js" */
/** @import { Reminder, Request } from "./types.js" */

export class Inbox {
  /** @type {Seat[]} */
  seats = [];
  /** @type {Request[]} */
  #requests = [];
  /**
   * Those whose present requests the visitor has turned down.
   * @type {string[]}
   */
  #ignoredNames = [];

  /**
   * Returns the seats whose games have ended since the last news.
   * @param {Seat[]} seats
   */
  setSeats(seats) {
    const hasEnded = (/** @type {Seat} */ old) => !seats.some((seat) => seat.game === old.game);
    const ended = this.seats.filter(hasEnded);
    this.seats = seats;
    return ended;
  }

  /** @param {InboxMessage} inbox */
  setRequests({ rematches, challenges }) {
    this.#requests = [
      ...rematches.map((request) => /** @type {const} */ ({ type: "rematch", ...request })),
      ...challenges.map((seek) => /** @type {const} */ ({ type: "challenge", ...seek })),
    ];
    const asking = this.#requests.map((request) => request.name);
    this.#ignoredNames = this.#ignoredNames.filter((name) => asking.includes(name));
  }

  /** @param {string} name */
  ignore(name) {
    this.#ignoredNames.push(name);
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

    if (seats.length > 0) return { type: "gameElsewhere", game: seats[0].game, me: seats[0].me };
    return this.#requests.find((request) => {
      const isShown = request.type === "rematch" && request.game === shownGame;
      return !isShown && !this.#ignoredNames.includes(request.name);
    });
  }
}
