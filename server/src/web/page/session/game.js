// What is known of one game, whether it is played or watched.

import { O, X, markOfPly, takenSquares } from "../notation.js";

/** @import { Board, GameOver, Mark, NewRating, Player, Position } from "../protocol.js" */
/** @import { Result, Square, Start } from "../protocol.js" */

export class Game {
  /** @type {Square[]} */
  moves = [];
  /** @type {Result | undefined} */
  result;
  /**
   * When the side to move runs out of time, as `Date.now()` counts, while its clock runs.
   * @type {number | undefined}
   */
  deadline;
  /** @type {Record<Mark, Player> | undefined} */
  #players;
  /** @type {Record<Mark, NewRating> | undefined} */
  #newRatings;

  /** @param {number} number */
  constructor(number) {
    this.number = number;
  }

  /** Whether the server has said who plays. */
  get isLoaded() {
    return this.#players !== undefined;
  }

  get sideToMove() {
    return markOfPly(this.moves.length);
  }

  get lastMove() {
    return this.moves.at(-1);
  }

  /**
   * A player with the newest rating.
   * @param {Mark} mark
   * @returns {Player}
   */
  player(mark) {
    if (!this.#players) throw new Error(`game ${this.number} is not loaded`);
    const player = this.#players[mark];
    if (!this.#newRatings) return player;
    const { rating, provisional } = this.#newRatings[mark];
    return { ...player, rating, provisional };
  }

  /**
   * What the result did to a player's rating, or 0 if that was not seen.
   * @param {Mark} mark
   */
  ratingChange(mark) {
    return this.#newRatings?.[mark].change ?? 0;
  }

  /** @param {number | undefined} ms What the side to move has left, unless the game is paused. */
  setClock(ms) {
    this.deadline = ms === undefined ? undefined : Date.now() + ms;
  }

  /** There is no time to show once the game is over, or while the server cannot be heard. */
  stopClock() {
    this.deadline = undefined;
  }

  /** @param {Start} start */
  applyStart({ me, you, opponent, moves, time_ms }) {
    const x = me === X ? you : opponent;
    const o = me === X ? opponent : you;
    this.#players = { [X]: x, [O]: o };
    this.moves = moves;
    this.setClock(time_ms);
  }

  /** @param {Position} position */
  applyPosition({ x, o, moves, time_ms }) {
    // Each new connection is told of a finished game again, which must not disturb what is shown.
    if (this.result && this.isLoaded) return;
    this.#players = { [X]: x, [O]: o };
    this.moves = moves;
    this.setClock(time_ms);
  }

  /**
   * Brings the moves in line with a board. A new mark is the opponent's move, and a missing one
   * is a move that the server refused.
   * @param {Board} board
   */
  applyBoard(board) {
    const taken = takenSquares(board);
    const kept = this.moves.filter((square) => taken.includes(square));
    const added = taken.filter((square) => !this.moves.includes(square));
    this.moves = [...kept, ...added];
  }

  /** @param {Square} square */
  applyMove(square) {
    this.moves = [...this.moves, square];
  }

  /** @param {GameOver} gameOver */
  applyGameOver({ moves, winner, reason, ratings }) {
    // Each new connection hears of the end again, but without the change in the ratings. So the
    // first telling is kept.
    if (this.result) return;
    this.moves = moves;
    this.result = { winner, reason };
    this.stopClock();
    if (ratings) this.#newRatings = { [X]: ratings[0], [O]: ratings[1] };
  }
}
