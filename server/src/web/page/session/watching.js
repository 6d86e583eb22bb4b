// The activity of following a game without a seat in it, while it runs or after it has ended.

import { O, X } from "../notation.js";
import { Game } from "./game.js";
import { freeSideIn } from "./seats.js";

/** @import { GameOver, Games, Message, Seat, ServerError } from "../protocol.js" */
/** @import { Activity, Context } from "./activity.js" */
/** @import { GameAndSide, SessionState } from "./types.js" */

/** @implements {Activity} */
export class Watching {
  /** @readonly */
  kind = "watching";
  /** Whether the server has no such game. */
  isMissing = false;
  /**
   * The visitor's seat in this game, which another tab or device holds, or has held.
   * @type {Seat | undefined}
   */
  ownSeat;
  #hasSeenItRun = false;
  #context;

  /**
   * @param {SessionState & {game: number}} state
   * @param {Context} context
   */
  constructor(state, context) {
    this.state = state;
    this.game = new Game(state.game);
    this.#context = context;
  }

  /** Whether the visitor has come by the link of a room that belongs to these two players. */
  get isVisitor() {
    return this.state.role === "visitor";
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
    this.ownSeat = seats.find((seat) => seat.game === game);
    this.#context.connection.send({ type: "watch", game });
  }

  /** @param {Message} message */
  onMessage(message) {
    switch (message.type) {
      case "position":
        this.state.variant = message.variant;
        this.game.applyPosition(message);
        this.#hasSeenItRun ||= this.game.deadline !== undefined;
        break;
      case "game_over":
        this.#onGameOver(message);
        break;
      case "next_game":
        // Whoever has only come for a review is not taken away from it.
        if (this.isVisitor || this.#hasSeenItRun) {
          this.#context.goToGame({ game: message.game, role: this.state.role });
        }
        break;
      case "error":
        // The error names no game if the link held no number, as in `?game=x`.
        if (message.request_id === undefined) this.isMissing = true;
        break;
    }
  }

  onDisconnected() {
    this.game.stopClock();
  }

  /** @param {GameOver} gameOver */
  #onGameOver(gameOver) {
    this.game.applyGameOver(gameOver);
    const me = this.game.sideOf(this.#context.identities.inUse.name);
    if (me) {
      // One's own result has the same words and the same rematch, however one has come to it.
      this.#context.goToGame({ game: this.game.number, me, role: "reviewer" });
    } else {
      this.#context.emit({ type: "gameOver" });
      if (this.isVisitor) this.#lookForNextGame();
    }
  }

  /** It may have begun while the line was down, and then no `next_game` comes. */
  #lookForNextGame() {
    const names = [this.game.player(X).name, this.game.player(O).name];
    const { variant } = this.state;
    const query = { type: "games", live: true, player: names[0], variant, limit: 1 };
    this.#context.connection.request(query, (/** @type {Games | ServerError} */ reply) => {
      const next = reply.type === "games" ? reply.games.at(0) : undefined;
      if (next && names.includes(next.x.name) && names.includes(next.o.name)) {
        this.#context.goToGame({ game: next.game, role: "visitor" });
      }
    });
  }
}
