// The activity of holding a seat: the visitor's own game, and its result with the rematch.

import { X, otherMark } from "../notation.js";
import { Game } from "./game.js";
import { missedSeat } from "./missed.js";
import { Rematch } from "./rematch.js";
import { recallSeek, rememberSeek } from "./seats.js";

/** @import { GameOver, Invitation, Mark, Message, Opponent, Position } from "../protocol.js" */
/** @import { Seat, ServerError, Square, Start } from "../protocol.js" */
/** @import { Activity, Context } from "./activity.js" */
/** @import { GameAndSide, MoveOutcome, SessionState } from "./types.js" */

/** @implements {Activity} */
export class Playing {
  /** @readonly */
  kind = "playing";
  /** Whether the server no longer has this game. */
  isMissing = false;
  /** It holds until the server ends the game, and each new connection sends it again. */
  isResigning = false;
  /** Whether the server has given this connection the seat, with a `start`. */
  #isSeated = false;
  /**
   * The ply for which the server has asked this connection for a move, until one is sent.
   * @type {number | undefined}
   */
  #invitedPly;
  /**
   * The squares that the latest invitation allows, unless any empty one will do.
   * @type {Square[] | undefined}
   */
  #legalSquares;
  /**
   * A move that the server has not confirmed. It is sent again if its turn is still open.
   * @type {{square: Square, ply: number} | undefined}
   */
  #unconfirmed;
  /**
   * The opponent's whole time for each move.
   * @type {number | undefined}
   */
  #opponentMs;
  #context;

  /**
   * @param {SessionState & {game: number, me: Mark}} state
   * @param {Context} context
   */
  constructor(state, context) {
    state.seek ??= recallSeek(context.storage, state.game);
    this.state = state;
    this.game = new Game(state.game);
    this.rematch = new Rematch(this.game, state, context);
    this.#context = context;
    if (state.opening) this.#unconfirmed = { square: state.opening, ply: 0 };
  }

  // State

  get me() {
    return this.state.me;
  }

  get canMove() {
    return this.#invitedPly !== undefined && !this.isResigning;
  }

  /** The square of a move that is on its way, and is not among the game's moves yet. */
  get unconfirmedMove() {
    return this.#unconfirmed?.square;
  }

  get isAgainstHouse() {
    return this.state.seek?.house !== undefined;
  }

  // Commands, which screens give through the session

  /**
   * @param {Square} square
   * @returns {MoveOutcome}
   */
  move(square) {
    const ply = this.#invitedPly;
    if (ply === undefined || !this.canMove) return "notYourTurn";
    if (this.game.moves.includes(square)) return "taken";
    if (this.#legalSquares && !this.#legalSquares.includes(square)) return "wrongBoard";

    const move = { square, ply };
    this.#invitedPly = undefined;
    this.#unconfirmed = move;
    const { connection } = this.#context;
    connection.send({ type: "move", game: this.game.number, ...move });
    // A legal move gets no reply.
    connection.confirm((hasArrived) => {
      if (hasArrived && this.#unconfirmed === move) this.#onMoveConfirmed(square);
    });
    return "sent";
  }

  resign() {
    this.isResigning = true;
    this.#context.connection.send({ type: "resign", game: this.game.number });
    this.#context.connection.check();
  }

  // Connections

  /**
   * A later game that nobody plays: the rematch whose start was lost, or one that Back has left.
   * @param {Seat[]} seats
   * @returns {GameAndSide | undefined}
   */
  gameToSwitchTo(seats) {
    if (this.#isAmong(seats)) return undefined;
    const lastPlayed = this.state.role === "reviewer" ? undefined : this.game.number;
    const later = missedSeat(this.state.knownGame ?? lastPlayed, seats);
    return later && { game: later.game, me: later.me };
  }

  /** @param {Seat[]} seats */
  onConnected(seats) {
    if (this.#isAmong(seats)) {
      this.#context.connection.send({ type: "resume", game: this.game.number, me: this.me });
    } else {
      this.#askForFinishedGame();
    }
    this.rematch.onConnected();
  }

  onDisconnected() {
    this.#isSeated = false;
    this.#invitedPly = undefined;
    this.game.stopClock();
  }

  /** @param {Seat[]} seats */
  #isAmong(seats) {
    return seats.some((seat) => seat.game === this.game.number);
  }

  /** A finished game has no seat to resume. `watch` tells who played it, and how it ended. */
  #askForFinishedGame() {
    this.#context.connection.send({ type: "watch", game: this.game.number });
  }

  // The server's messages

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "inbox") this.rematch.onInbox(message);
    if (message.type === "inbox" || message.type === "renamed") {
      if (this.game.isLoaded && !this.isMissing) this.game.rename(this.me, message.name);
    }
    if (!("game" in message) || message.game !== this.game.number) return;
    switch (message.type) {
      case "start":
        this.#onStart(message);
        break;
      case "invitation":
        this.#onInvitation(message);
        break;
      case "opponent":
        this.#onOpponent(message);
        break;
      case "position":
        this.#onPosition(message);
        break;
      case "game_over":
        this.#onGameOver(message);
        break;
      case "error":
        this.#onError(message);
        break;
    }
  }

  /** @param {Start} start It also comes after each `resume`. */
  #onStart(start) {
    this.#isSeated = true;
    this.state.variant = start.variant;
    this.game.applyStart(start);
    this.#opponentMs = start.opponent_ms;
    this.rematch.onSeated();
    if (this.#unconfirmed?.ply !== start.moves.length) this.#unconfirmed = undefined;
    if (this.isResigning) this.resign();

    this.state.opening = undefined;
    if (start.house) this.state.seek = { house: start.house, variant: start.variant };
    if (this.state.seek) rememberSeek(this.#context.storage, start.game, this.state.seek);
  }

  /** @param {Invitation} invitation */
  #onInvitation({ ply, board, moves, legal, time_ms }) {
    const sent = this.#unconfirmed;
    this.#unconfirmed = undefined;
    this.#invitedPly = ply;
    this.#legalSquares = legal;
    this.game.moves = moves ?? this.game.movesUpTo(board, sent?.square);
    this.game.setClock(time_ms);

    if (sent?.ply === ply) this.move(sent.square);
    if (this.canMove) this.#context.emit({ type: "yourTurn" });
  }

  /** @param {Square} square */
  #onMoveConfirmed(square) {
    this.#unconfirmed = undefined;
    this.game.applyMove(square);
    this.game.setClock(this.#opponentMs);
  }

  /** @param {Opponent} opponent */
  #onOpponent({ status, time_ms, grace_ms, name }) {
    const { game } = this;
    const opponent = otherMark(this.me);
    if (!this.#isSeated || game.result) {
      this.rematch.onOpponent(status);
    } else if (status === "away") {
      game.setAbsence(opponent, grace_ms);
    } else if (status === "back") {
      game.setAbsence(undefined, undefined);
      // After a restart of the server, the clock stands until both players are back.
      if (game.isPaused) game.setClock(time_ms);
    } else if (status === "renamed" && name) {
      game.rename(opponent, name);
    }
  }

  /** @param {Position} position */
  #onPosition(position) {
    // A server that starts with a new database gives the same numbers to other games.
    const player = this.me === X ? position.x : position.o;
    this.isMissing = player.name !== this.#context.identities.inUse.name;
    this.state.variant = position.variant;
    this.game.applyPosition(position);
  }

  /** @param {GameOver} gameOver */
  #onGameOver(gameOver) {
    this.#invitedPly = undefined;
    this.#unconfirmed = undefined;
    this.isResigning = false;
    this.game.applyGameOver(gameOver);

    if (this.game.isLoaded) {
      this.#context.emit({ type: "gameOver" });
    } else {
      // The game ended between `welcome` and `resume`, so no `start` has named its players.
      this.#askForFinishedGame();
    }
  }

  /** @param {ServerError} error */
  #onError({ code }) {
    this.#unconfirmed = undefined;
    if (this.game.result && this.state.wantsRematch) {
      this.rematch.onRefused();
    } else if (code === "unknown_game" && !this.#isSeated) {
      // With a seat, this error would only mean that a move has crossed the end of the game.
      this.isMissing = true;
    }
  }
}
