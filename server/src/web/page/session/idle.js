// The activity with no seek and no game. It only follows a game that the visitor has left.

import { isFree } from "./seats.js";

/** @import { Message, Seat } from "../protocol.js" */
/** @import { Activity, Context } from "./activity.js" */
/** @import { GameAndSide, SessionState } from "./types.js" */

/** @implements {Activity} */
export class Idle {
  /** @readonly */
  kind = "idle";
  /** @type {SessionState} */
  state = {};
  /**
   * A running game of the visitor's that no tab is playing.
   * @type {number | undefined}
   */
  unattendedGame;
  #connection;
  #emit;

  /** @param {Context} context */
  constructor({ connection, emit }) {
    this.#connection = connection;
    this.#emit = emit;
  }

  /**
   * The visitor left on purpose, and is not taken back unasked.
   * @returns {GameAndSide | undefined}
   */
  gameToSwitchTo() {
    return undefined;
  }

  /** @param {Seat[]} seats */
  onConnected(seats) {
    this.unattendedGame = seats.find(isFree)?.game;
    // Without the seat, only watching tells when the game ends.
    if (this.unattendedGame) this.#connection.send({ type: "watch", game: this.unattendedGame });
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type !== "game_over") return;
    this.unattendedGame = undefined;
    this.#emit({ type: "unattendedGameOver" });
  }

  onDisconnected() {}
}
