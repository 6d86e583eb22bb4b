// The review of a finished game: it gets its variant's judgement, and keeps the visitor's place.

import { loadPlace, savePlace } from "../address.js";
import { showNotice } from "../render/header.js";
import { redraw } from "../render/render.js";
import { scrollToReview } from "../render/review.js";
import { isBlunder } from "../wording.js";

/** @import { Mark, ReviewReply, ReviewStep } from "../protocol.js" */
/** @import { Action, BoardView, ReviewView } from "../render/types.js" */
/** @import { Game } from "../session/game.js" */
/** @import { SessionEvent } from "../session/types.js" */
/** @import { Variant } from "../variants/types.js" */

export class Review {
  #game;
  #variant;
  /** @type {ReviewReply} */
  #reply = { steps: [], winning_squares: [] };
  /**
   * How many moves are on the board, once the visitor has begun to step through them.
   * @type {number | undefined}
   */
  #chosenMoveCount = loadPlace().reviewedMoves;
  #isLoading = false;
  #nameOf;

  /**
   * @param {Game} game
   * @param {Variant} variant
   * @param {(mark: Mark) => string} nameOf
   */
  constructor(game, variant, nameOf) {
    this.#variant = variant;
    this.#game = game;
    this.#nameOf = nameOf;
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

  get #isAtEnd() {
    return this.#moveCount === this.#game.moves.length;
  }

  /** @param {SessionEvent} event */
  onEvent(event) {
    if (event.type === "gameOver") this.load();
  }

  /** It does nothing unless the review is missing, so it is called again and again. */
  async load() {
    const { result, moves } = this.#game;
    if (!result || moves.length === 0 || this.#isLoaded || this.#isLoading) return;
    this.#isLoading = true;
    try {
      this.#reply = await this.#variant.review(moves);
    } catch {
      // The next call tries again.
    }
    this.#isLoading = false;
    redraw();
  }

  /** @returns {Action} */
  action() {
    return { label: "Review", run: () => this.#goToLastBlunder() };
  }

  /** That is the one that decided the game. */
  async #goToLastBlunder() {
    await this.load();
    if (!this.#isLoaded) {
      showNotice("The review has not come yet. Try again.");
      return;
    }
    const lastBlunder = this.#reply.steps.findLastIndex(isBlunder);
    this.#goTo(lastBlunder < 0 ? 1 : lastBlunder + 1);
    scrollToReview();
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
      isReviewed: true,
      isOver: this.#isAtEnd,
      winning: this.#winningSquares(),
      blunder: step && isBlunder(step) ? step.square : undefined,
      better: step?.better,
    };
  }

  /** @returns {ReviewView | undefined} */
  view() {
    const { result } = this.#game;
    if (!result || !this.#isLoaded) return undefined;
    const { steps } = this.#reply;
    const step = this.#judgedStep();
    const verdict = step
      ? this.#variant.stepVerdict(step, this.#nameOf, this.boardView().moves)
      : this.#variant.gameVerdict(steps, result, this.#nameOf);
    return {
      steps,
      moveCount: this.#moveCount,
      verdict,
      goTo: (moveCount) => this.#goTo(moveCount),
    };
  }

  /** @param {number} moveCount Past either end, it stops there. */
  #goTo(moveCount) {
    this.#chosenMoveCount = Math.max(0, Math.min(moveCount, this.#game.moves.length));
    savePlace({ reviewedMoves: this.#chosenMoveCount });
    redraw();
  }

  #winningSquares() {
    return this.#isAtEnd ? this.#reply.winning_squares : [];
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
