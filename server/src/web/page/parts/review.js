// The review of a finished game: it fetches the server's judgement, and keeps the visitor's place.

import { redraw } from "../render/render.js";
import { scrollToReview } from "../render/review.js";
import { gameVerdict, isBlunder, stepVerdict } from "../wording.js";

/** @import { ReviewReply, ReviewStep } from "../protocol.js" */
/** @import { Action, BoardView, ReviewView } from "../render/types.js" */
/** @import { Game } from "../session/game.js" */
/** @import { SessionEvent } from "../session/types.js" */

export class Review {
  #game;
  /** @type {ReviewReply} */
  #reply = { steps: [], winning_squares: [] };
  /**
   * How many moves are on the board, once the visitor has begun to step through them.
   * @type {number | undefined}
   */
  #chosenMoveCount;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** Whether the visitor has begun to step through the moves. */
  get hasBegun() {
    return this.#chosenMoveCount !== undefined;
  }

  get #isLoaded() {
    return this.#reply.steps.length > 0;
  }

  get #moveCount() {
    return this.#chosenMoveCount ?? this.#game.moves.length;
  }

  /** @param {SessionEvent} event */
  onEvent(event) {
    if (event.type === "gameOver") this.#load();
  }

  /** If the server is away, the next connection reports the end again, and this is called again. */
  async #load() {
    if (this.#isLoaded) return;
    try {
      const response = await fetch(`api/review?moves=${this.#game.moves.join(",")}`);
      if (!response.ok) return;
      this.#reply = await response.json();
    } catch {
      return;
    }
    redraw();
  }

  /**
   * The button that goes to the last blunder, which is the one that decided the game.
   * @returns {Action}
   */
  action() {
    if (!this.#isLoaded) return { label: "Review" };
    const run = () => {
      const lastBlunder = this.#reply.steps.findLastIndex(isBlunder);
      this.#goTo(lastBlunder < 0 ? 1 : lastBlunder + 1);
      scrollToReview();
    };
    return { label: "Review", run };
  }

  /**
   * The board at the visitor's place in the game, which is its end until the review has begun.
   * @returns {BoardView}
   */
  boardView() {
    const moves = this.#game.moves.slice(0, this.#moveCount);
    const step = this.#judgedStep();
    return {
      moves,
      last: moves.at(-1),
      winning: this.#winningSquares(),
      blunder: step && isBlunder(step) ? step.square : undefined,
      better: step?.better,
    };
  }

  /** @returns {ReviewView | undefined} */
  view() {
    if (!this.#isLoaded) return undefined;
    const { steps } = this.#reply;
    const step = this.#judgedStep();
    return {
      steps,
      moveCount: this.#moveCount,
      verdict: step ? stepVerdict(step) : gameVerdict(steps),
      goTo: (moveCount) => this.#goTo(moveCount),
    };
  }

  /** @param {number} moveCount Past either end, it stops there. */
  #goTo(moveCount) {
    this.#chosenMoveCount = Math.max(0, Math.min(moveCount, this.#game.moves.length));
    redraw();
  }

  #winningSquares() {
    const isAtEnd = this.#moveCount === this.#game.moves.length;
    return isAtEnd ? this.#reply.winning_squares : [];
  }

  /**
   * The move that the verdict speaks of. The winning move needs none.
   * @returns {ReviewStep | undefined}
   */
  #judgedStep() {
    if (!this.hasBegun || this.#moveCount === 0) return undefined;
    if (this.#winningSquares().length > 0) return undefined;
    return this.#reply.steps[this.#moveCount - 1];
  }
}
