// The screen of a watched game: live while it runs, then its review.

import { O, X, otherMark } from "../notation.js";
import { homeAction, primary } from "../parts/actions.js";
import {
  boardView,
  finishedGameActions,
  gameView,
  playerView,
  shareAction,
} from "../parts/game.js";
import { Review } from "../parts/review.js";
import { LETTERS, resultExplanation, resultTitle } from "../wording.js";

/** @import { Result } from "../protocol.js" */
/** @import { Action, View } from "../render/types.js" */
/** @import { Session } from "../session/session.js" */
/** @import { SessionEvent } from "../session/types.js" */
/** @import { Watching } from "../session/watching.js" */

export class WatchingScreen {
  #session;
  #watching;
  #review;

  /**
   * @param {Session} session
   * @param {Watching} watching
   */
  constructor(session, watching) {
    this.#session = session;
    this.#watching = watching;
    this.#review = new Review(watching.game);
  }

  /** @param {SessionEvent} event */
  onEvent(event) {
    this.#review.onEvent(event);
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
      players: [playerView(game, X), playerView(game, O)],
      board: boardView(game),
      actions: [this.#firstAction(), shareAction(game)],
    };
  }

  #runningNote() {
    const { game, ownSide } = this.#watching;
    if (ownSide) return "You are playing this game in another tab or on another device.";
    if (!game.lastMove) return "You are watching.";
    const mover = game.player(otherMark(game.sideToMove));
    return `${mover.name} played ${game.lastMove}.`;
  }

  /** @returns {Action} */
  #firstAction() {
    if (!this.#watching.ownSide) return homeAction();
    return primary({ label: "Play here", run: () => this.#session.takeSeat() });
  }

  /**
   * @param {Result} result
   * @returns {View}
   */
  #finishedView(result) {
    const { game } = this.#watching;
    return {
      title: resultTitle(result),
      note: resultExplanation(result, (mark) => game.player(mark).name),
      accent: result.winner,
      players: [playerView(game, X), playerView(game, O)],
      board: this.#review.boardView(),
      review: this.#review.view(),
      actions: finishedGameActions(game, this.#review),
    };
  }
}
