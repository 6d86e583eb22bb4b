// The screen of a watched game: live while it runs, then its review.

import { O, X } from "../notation.js";
import { homeAction, primary, standingsAction } from "../parts/actions.js";
import {
  absenceNote,
  boardView,
  finishedGameActions,
  gameView,
  namesIn,
  playerView,
  shareAction,
} from "../parts/game.js";
import { Review } from "../parts/review.js";
import { LETTERS, resultTitle } from "../wording.js";

/** @import { Result } from "../protocol.js" */
/** @import { Action, View } from "../render/types.js" */
/** @import { Session } from "../session/session.js" */
/** @import { SessionEvent } from "../session/types.js" */
/** @import { Watching } from "../session/watching.js" */
/** @import { Variant } from "../variants/types.js" */

export class WatchingScreen {
  #session;
  #watching;
  #variant;
  #nameOf;
  #review;

  /**
   * @param {Session} session
   * @param {Watching} watching
   * @param {Variant} variant
   */
  constructor(session, watching, variant) {
    this.#session = session;
    this.#watching = watching;
    this.#variant = variant;
    this.#nameOf = namesIn(watching.game, variant);
    this.#review = new Review(watching.game, variant, this.#nameOf);
  }

  /** @param {SessionEvent} event */
  onEvent(event) {
    this.#review.onEvent(event);
  }

  refresh() {
    this.#review.load();
  }

  /** @returns {View} */
  view() {
    return gameView(this.#watching, {
      running: () => this.#runningView(),
      finished: (result) => this.#finishedView(result),
    });
  }

  /** @returns {View} */
  #runningView() {
    const { game } = this.#watching;
    return {
      title: `${LETTERS[game.sideToMove]} to move`,
      note: this.#runningNote(),
      accent: game.sideToMove,
      deadline: game.deadline,
      players: this.#players(),
      board: boardView(game),
      actions: [
        ...this.#waysToPlay(),
        ...(this.#session.following ? [] : [homeAction()]),
        shareAction(game),
      ],
    };
  }

  #players() {
    const { game } = this.#watching;
    return [playerView(game, this.#variant, X), playerView(game, this.#variant, O)];
  }

  #runningNote() {
    const { game, ownSeat, isVisitor } = this.#watching;
    if (ownSeat) return "You are playing this game in another tab or on another device.";
    if (game.absentSide) return absenceNote(game, game.absentSide);
    const watching = isVisitor ? "This room is taken, so you are watching." : "You are watching.";
    if (!game.lastMove) return watching;
    const move = this.#variant.lastMoveNote(game.moves, this.#nameOf);
    return isVisitor ? `${watching} ${move}` : move;
  }

  /** @returns {Action[]} */
  #waysToPlay() {
    const { game, ownSeat, isVisitor } = this.#watching;
    const session = this.#session;
    if (ownSeat && !game.result) {
      return [primary({ label: "Play here", run: () => session.takeSeat() })];
    }
    if (session.following) return [primary(standingsAction(session.following.code))];
    return isVisitor ? [{ label: "Wait to play", run: () => session.waitInRoom() }] : [];
  }

  /**
   * @param {Result} result
   * @returns {View}
   */
  #finishedView(result) {
    const { game, isVisitor } = this.#watching;
    const explanation = this.#variant.resultExplanation(result, this.#nameOf, game.moves);
    return {
      title: resultTitle(result, this.#nameOf),
      note: isVisitor ? `${explanation} You will see their next game.` : explanation,
      accent: result.winner,
      players: this.#players(),
      board: this.#review.boardView(),
      review: this.#review.view(),
      actions: [
        ...this.#waysToPlay(),
        ...finishedGameActions(game, this.#review, this.#session.following !== undefined),
      ],
    };
  }
}
