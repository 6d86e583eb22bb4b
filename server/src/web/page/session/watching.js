// The activity of following a game without a seat in it, while it runs or after it has ended.

import { Game } from "./game.js";
import { freeSideIn } from "./seats.js";

/** @import { Mark, Message, Seat } from "../protocol.js" */
/** @import { Activity, Context } from "./activity.js" */
/** @import { GameAndSide, SessionState } from "./types.js" */

/** @implements {Activity} */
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
   * @param {SessionState & {game: number}} state
   * @param {Context} context
   */
  constructor(state, { connection, emit }) {
    this.state = state;
    this.game = new Game(state.game);
    this.#connection = connection;
    this.#emit = emit;
  }

  /**
   * A game's link leads its own player to the seat, if that is free.
   * @param {Seat[]} seats
   * @returns {GameAndSide | undefined}
   */
  gameToSwitchTo(seats) {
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

  onDisconnected() {
    this.game.stopClock();
  }
}
