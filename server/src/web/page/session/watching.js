// The activity of following a game without a seat in it, while it runs or after it has ended.

import { Game } from "./game.js";
import { freeSideIn } from "./seats.js";

/** @import { Mark, Message, Seat } from "../protocol.js" */
/** @import { Context } from "./context.js" */
/** @import { FoundGame, SavedState } from "./types.js" */

export class Watching {
  /** @readonly */
  kind = "watching";
  /** Whether the server has no such game. */
  isMissing = false;
  /**
   * The visitor's side in this game, if another tab or device holds that seat.
   * @type {Mark | undefined}
   */
  ownSide;
  #connection;
  #emit;

  /**
   * @param {SavedState & {game: number}} saved
   * @param {Context} context
   */
  constructor(saved, { connection, emit }) {
    this.saved = saved;
    this.game = new Game(saved.game);
    this.#connection = connection;
    this.#emit = emit;
  }

  /**
   * A game's link leads its own player to the seat, if that is free.
   * @param {Seat[]} seats
   * @returns {FoundGame | undefined}
   */
  findGame(seats) {
    const game = this.game.number;
    const me = freeSideIn(game, seats);
    return me ? { game, me } : undefined;
  }

  /** @param {Seat[]} seats */
  onConnected(seats) {
    const game = this.game.number;
    this.ownSide = seats.find((seat) => seat.game === game)?.me;
    this.#connection.send({ type: "watch", game });
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "position") {
      this.game.applyPosition(message);
    } else if (message.type === "game_over") {
      this.game.applyGameOver(message);
      this.#emit({ type: "gameOver" });
    } else if (message.type === "error" && message.request_id === undefined) {
      // The error names no game if the link held no number, as in `?game=x`.
      this.isMissing = true;
    }
  }
}
