// The activity with no seek and no game. It only follows a game that the visitor has left.

import { isFree } from "./seats.js";

/** @import { Message, Seat } from "../protocol.js" */
/** @import { Context } from "./context.js" */
/** @import { FoundGame, SavedState } from "./types.js" */

export class Idle {
  /** @readonly */
  kind = "idle";
  /** @type {SavedState} */
  saved = {};
  /**
   * A running game of the visitor's that no tab is playing.
   * @type {number | undefined}
   */
  leftGame;
  #connection;
  #emit;

  /** @param {Context} context */
  constructor({ connection, emit }) {
    this.#connection = connection;
    this.#emit = emit;
  }

  /**
   * The visitor left on purpose, and is not taken back unasked.
   * @returns {FoundGame | undefined}
   */
  findGame() {
    return undefined;
  }

  /** @param {Seat[]} seats */
  onConnected(seats) {
    this.leftGame = seats.find(isFree)?.game;
    // Without the seat, only watching tells when the game ends.
    if (this.leftGame) this.#connection.send({ type: "watch", game: this.leftGame });
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type !== "game_over") return;
    this.leftGame = undefined;
    this.#emit({ type: "leftGameOver" });
  }
}
