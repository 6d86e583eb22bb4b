// What is known of one game, whether it is played or watched.

import { O, X, markOfPly, takenSquares } from "../notation.js";

/** @import { Board, GameOver, Mark, NewRating, Player, Position } from "../protocol.js" */
/** @import { Result, Score, Square, Start } from "../protocol.js" */

export class Game {
  /** @type {Square[]} */
  moves = [];
  /** @type {Result | undefined} */
  result;
  /**
   * The side that has lost its connection, and may come back.
   * @type {Mark | undefined}
   */
  absentSide;
  /**
   * When the side to move runs out of time, as `Date.now()` counts, while its clock runs.
   * @type {number | undefined}
   */
  #clockEnds;
  /**
   * When the absent side's seat is given up.
   * @type {number | undefined}
   */
  #graceEnds;
  /** @type {Record<Mark, Player> | undefined} */
  #players;
  /** @type {Record<Mark, NewRating> | undefined} */
  #newRatings;
  /**
   * The points of its series, as the server has told them last.
   * @type {Score | undefined}
   */
  #score;

  /** @param {number} number */
  constructor(number) {
    this.number = number;
  }

  /** Whether the server has said who plays. */
  get isLoaded() {
    return this.#players !== undefined;
  }

  get isInSeries() {
    return this.#score !== undefined;
  }

  get isPaused() {
    return this.#clockEnds === undefined;
  }

  /** When the game ends unless somebody moves or comes back, as `Date.now()` counts. */
  get deadline() {
    const ends = [this.#clockEnds, this.#graceEnds].filter((time) => time !== undefined);
    return ends.length > 0 ? Math.min(...ends) : undefined;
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
   * The side of a claimed name, unless it plays neither or both.
   * @param {string} name
   * @returns {Mark | undefined}
   */
  sideOf(name) {
    const isOwn = (/** @type {Mark} */ mark) =>
      this.player(mark).name === name && this.player(mark).rating !== undefined;
    if (isOwn(X) === isOwn(O)) return undefined;
    return isOwn(X) ? X : O;
  }

  /**
   * A side's points in the series, once one of its games has counted.
   * @param {Mark} mark
   */
  points(mark) {
    if (!this.#score?.some((points) => points > 0)) return undefined;
    return this.#score[mark - 1];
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
    this.#clockEnds = timeIn(ms);
  }

  /**
   * @param {Mark | undefined} side
   * @param {number | undefined} graceMs
   */
  setAbsence(side, graceMs) {
    this.absentSide = side;
    this.#graceEnds = timeIn(graceMs);
  }

  /** There is no time to show once the game is over, or while the server cannot be heard. */
  stopClock() {
    this.setClock(undefined);
    this.setAbsence(undefined, undefined);
  }

  /**
   * @param {Mark} mark
   * @param {string} name
   */
  rename(mark, name) {
    if (this.#players) this.#players[mark] = { ...this.#players[mark], name };
  }

  /** @param {Start} start */
  applyStart({ me, you, opponent, moves, time_ms, score }) {
    const x = me === X ? you : opponent;
    const o = me === X ? opponent : you;
    this.applyPosition({ x, o, moves, time_ms, score });
  }

  /** @param {Omit<Position, "type" | "game">} position */
  applyPosition({ x, o, moves, time_ms, score, away, grace_ms }) {
    this.#players = { [X]: x, [O]: o };
    // Each new connection is told of a finished game again, with the score from before it.
    if (this.result) return;
    this.moves = moves;
    this.#score = score;
    this.setClock(time_ms);
    this.setAbsence(away, grace_ms);
  }

  /**
   * The moves with the opponent's latest, which a player of a classic game learns only from the board.
   * @param {Board} board
   * @param {Square | undefined} sent One's own move, which a quick answer may be the first to confirm.
   */
  movesUpTo(board, sent) {
    const added = takenSquares(board).filter((square) => !this.moves.includes(square));
    const own = added.filter((square) => square === sent);
    return [...this.moves, ...own, ...added.filter((square) => square !== sent)];
  }

  /** @param {Square} square */
  applyMove(square) {
    this.moves = [...this.moves, square];
  }

  /** @param {GameOver} gameOver */
  applyGameOver({ moves, winner, reason, ratings, score }) {
    // Each new connection hears of the end again, but without the change in the ratings. So the
    // first telling is kept.
    if (this.result) return;
    this.moves = moves;
    this.result = { winner, reason };
    this.#score = score;
    this.stopClock();
    if (ratings) this.#newRatings = { [X]: ratings[0], [O]: ratings[1] };
  }
}

/** @param {number | undefined} ms */
function timeIn(ms) {
  return ms === undefined ? undefined : Date.now() + ms;
}
