// The activity of holding a seat: the visitor's own game, and the offer of a rematch after it.

import { otherMark } from "../notation.js";
import { Game } from "./game.js";
import { isFree, rememberRoom } from "./seats.js";
import { seriesAgainst, withResult } from "./series.js";

/** @import { GameOver, Invitation, Mark, Message, Opponent, Position } from "../protocol.js" */
/** @import { Seat, ServerError, Square, Start } from "../protocol.js" */
/** @import { Activity, Context } from "./activity.js" */
/** @import { GameAndSide, MoveOutcome, Rematch, SessionState } from "./types.js" */

/** @implements {Activity} */
export class Playing {
  /** @readonly */
  kind = "playing";
  /** Whether the server no longer has this game. */
  isMissing = false;
  opponentIsAway = false;
  /** Whether the server has given this connection the seat, with a `start`. */
  #isSeated = false;
  /**
   * The ply for which the server has asked this connection for a move, until one is sent.
   * @type {number | undefined}
   */
  #invitedPly;
  /**
   * The opponent's whole time for each move.
   * @type {number | undefined}
   */
  #opponentMs;
  /**
   * Only the connection that played a game is offered its rematch, so it is off until `start`.
   * @type {Rematch}
   */
  #rematch = "off";
  #connection;
  #storage;
  #identities;
  #emit;

  /**
   * @param {SessionState & {game: number, me: Mark}} state
   * @param {Context} context
   */
  constructor(state, { connection, storage, identities, emit }) {
    this.state = state;
    this.game = new Game(state.game);
    this.#connection = connection;
    this.#storage = storage;
    this.#identities = identities;
    this.#emit = emit;
  }

  // State

  get me() {
    return this.state.me;
  }

  get canMove() {
    return this.#invitedPly !== undefined;
  }

  get isAgainstHouse() {
    return this.state.seek?.house !== undefined;
  }

  /** Whether a new seek would meet this opponent again: the house, or a friend in their room. */
  get canSeekSameOpponent() {
    return this.isAgainstHouse || this.state.seek?.room !== undefined;
  }

  /** The series, once one of its games has ended. */
  get scoredSeries() {
    const { series } = this.state;
    return series && series.lastGame > 0 ? series : undefined;
  }

  /** @returns {Rematch} */
  get rematch() {
    // A rematch would keep the old name, but a new seek takes the new one.
    if (this.#identities.isRenamed && this.canSeekSameOpponent) return "off";
    return this.#rematch;
  }

  /**
   * What to seek for the next game, when there is no rematch.
   * @returns {SessionState}
   */
  stateForNextGame() {
    const seek = { ...this.state.seek };
    if (this.isAgainstHouse) seek.me = otherMark(this.me);
    // A series belongs to a name.
    const series = this.#identities.isRenamed ? undefined : this.state.series;
    return { seek, series };
  }

  // Commands, which screens give through the session

  /**
   * @param {Square} square
   * @returns {MoveOutcome}
   */
  move(square) {
    const { game } = this;
    if (!this.canMove) return "notYourTurn";
    if (game.moves.includes(square)) return "taken";

    this.#connection.send({ type: "move", game: game.number, ply: this.#invitedPly, square });
    this.#invitedPly = undefined;
    // A legal move gets no reply, so it counts as made until the server says otherwise.
    game.applyMove(square);
    game.setClock(this.#opponentMs);
    return "sent";
  }

  resign() {
    this.#connection.send({ type: "resign", game: this.game.number });
  }

  askForRematch() {
    this.#connection.send({ type: "rematch", game: this.game.number });
    this.#rematch = "asked";
  }

  // Connections

  /**
   * The rematch that the visitor asked for, if it began just as the last connection broke.
   * @param {Seat[]} seats
   * @returns {GameAndSide | undefined}
   */
  gameToSwitchTo(seats) {
    if (this.#rematch !== "asked") return undefined;
    return seats.find((seat) => seat.game > this.game.number && isFree(seat));
  }

  /** @param {Seat[]} seats */
  onConnected(seats) {
    this.#rematch = "off";

    const game = this.game.number;
    if (seats.some((seat) => seat.game === game)) {
      this.#connection.send({ type: "resume", game, me: this.me });
    } else {
      this.#askForFinishedGame();
    }
  }

  onDisconnected() {
    this.#isSeated = false;
    this.#invitedPly = undefined;
    this.game.stopClock();
  }

  /** A finished game has no seat to resume. `watch` tells who played it, and how it ended. */
  #askForFinishedGame() {
    this.#connection.send({ type: "watch", game: this.game.number });
  }

  // The server's messages

  /** @param {Message} message */
  onMessage(message) {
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
    this.game.applyStart(start);
    this.#opponentMs = start.opponent_ms;
    this.opponentIsAway = false;
    this.#rematch = "open";

    this.state.series = seriesAgainst(start.opponent.name, this.state.series);
    if (start.house) this.state.seek = { house: start.house };
    const room = this.state.seek?.room;
    if (room) rememberRoom(this.#storage, start.game, room);
  }

  /** @param {Invitation} invitation */
  #onInvitation({ ply, board, time_ms }) {
    this.#invitedPly = ply;
    this.game.applyBoard(board);
    this.game.setClock(time_ms);

    const { opening } = this.state;
    if (opening) {
      this.state.opening = undefined;
      this.move(opening);
    }
    if (this.canMove) this.#emit({ type: "yourTurn" });
  }

  /** @param {Opponent} opponent */
  #onOpponent({ status, time_ms }) {
    switch (status) {
      case "away":
        this.opponentIsAway = true;
        break;
      case "back":
        this.opponentIsAway = false;
        // After a restart of the server, the clock stands until both players are back.
        if (this.game.deadline === undefined) this.game.setClock(time_ms);
        break;
      case "wants_rematch":
        if (this.#rematch === "open") this.#rematch = "wanted";
        break;
      case "left":
        this.#rematch = "off";
        break;
    }
  }

  /** @param {Position} position */
  #onPosition(position) {
    this.game.applyPosition(position);
    // A server that starts with a new database gives the same numbers to other games.
    this.isMissing = this.game.player(this.me).name !== this.#identities.inUse.name;
  }

  /** @param {GameOver} gameOver */
  #onGameOver(gameOver) {
    this.#invitedPly = undefined;
    this.game.applyGameOver(gameOver);
    const { series } = this.state;
    if (series) this.state.series = withResult(series, gameOver, this.me);

    if (this.game.isLoaded) {
      this.#emit({ type: "gameOver" });
    } else {
      // The game ended between `welcome` and `resume`, so no `start` has named its players.
      this.#askForFinishedGame();
    }
  }

  /** @param {ServerError} error */
  #onError({ code }) {
    if (this.#rematch === "asked") {
      this.#rematch = "off";
    } else if (code === "unknown_game" && !this.#isSeated) {
      // With a seat, this error would only mean that a move has crossed the end of the game.
      this.isMissing = true;
    }
  }
}
