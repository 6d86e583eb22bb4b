// The screen of the visitor's own game: the moves, then the result and the offer of a rematch.

import { X, otherMark } from "../notation.js";
import { primary } from "../parts/actions.js";
import {
  boardView,
  finishedGameActions,
  gameView,
  playerView,
  shareAction,
} from "../parts/game.js";
import { Review } from "../parts/review.js";
import { redraw } from "../render/render.js";
import { LETTERS, resultExplanation, resultTitle } from "../wording.js";

/** @import { Mark, Result, Square } from "../protocol.js" */
/** @import { Action, PlayerView, View } from "../render/types.js" */
/** @import { Playing } from "../session/playing.js" */
/** @import { Session } from "../session/session.js" */
/** @import { SessionEvent } from "../session/types.js" */

export class PlayingScreen {
  #session;
  #playing;
  #review;
  #isConfirmingResignation = false;
  /**
   * A square that the visitor has just chosen in vain.
   * @type {Square | undefined}
   */
  #takenSquare;

  /**
   * @param {Session} session
   * @param {Playing} playing
   */
  constructor(session, playing) {
    this.#session = session;
    this.#playing = playing;
    this.#review = new Review(playing.game);
  }

  /** @param {SessionEvent} event */
  onEvent(event) {
    if (event.type === "yourTurn") this.#takenSquare = undefined;
    this.#review.onEvent(event);
  }

  /** @returns {View} */
  view() {
    return gameView(this.#playing, {
      running: () => this.#runningView(),
      finished: (result) => this.#finishedView(result),
    });
  }

  get #opponentName() {
    const { game, me } = this.#playing;
    return game.player(otherMark(me)).name;
  }

  /** @returns {PlayerView[]} */
  #players() {
    const { game, me, canMove, scoredSeries } = this.#playing;
    return [
      { ...playerView(game, me), isYou: true, isToMove: canMove, points: scoredSeries?.mine },
      { ...playerView(game, otherMark(me)), points: scoredSeries?.theirs },
    ];
  }

  /**
   * The house answers at once, which is hard to follow unless its mark comes a moment later.
   * @returns {Mark | undefined}
   */
  #delayedSide() {
    const { me, isAgainstHouse } = this.#playing;
    return isAgainstHouse && !this.#review.hasBegun ? otherMark(me) : undefined;
  }

  // While the game runs

  /** @returns {View} */
  #runningView() {
    const { game, me, canMove } = this.#playing;
    const markToPlace = canMove ? me : undefined;
    return {
      title: this.#runningTitle(),
      note: this.#runningNote(),
      accent: markToPlace,
      deadline: game.deadline,
      players: this.#players(),
      board: {
        ...boardView(game),
        delayed: this.#delayedSide(),
        markToPlace,
        choose: (square) => this.#choose(square),
      },
      actions: this.#runningActions(),
    };
  }

  #runningTitle() {
    if (this.#playing.canMove) return "Your move";
    if (this.#playing.opponentIsAway) return "Waiting…";
    return this.#session.isOnline ? "Their move" : "Reconnecting…";
  }

  #runningNote() {
    const { game, me, opponentIsAway } = this.#playing;
    const opponent = this.#opponentName;
    if (this.#takenSquare) return `${this.#takenSquare} is taken. Choose an empty square.`;
    if (opponentIsAway) return `${opponent} lost the connection, and has a moment to return.`;
    if (!game.lastMove) {
      const whoStarts = me === X ? "You start" : `${opponent} starts`;
      return `You are ${LETTERS[me]}. ${whoStarts}.`;
    }
    const mover = game.sideToMove === me ? opponent : "You";
    return `${mover} played ${game.lastMove}.`;
  }

  /** @returns {Action[]} */
  #runningActions() {
    if (this.#isConfirmingResignation) {
      return [
        { label: "Play on", run: () => this.#setConfirmingResignation(false) },
        { label: "Yes, resign", run: () => this.#session.resign() },
      ];
    }
    return [
      { label: "Resign", run: () => this.#setConfirmingResignation(true) },
      shareAction(this.#playing.game),
    ];
  }

  /** @param {boolean} isConfirming */
  #setConfirmingResignation(isConfirming) {
    this.#isConfirmingResignation = isConfirming;
    redraw();
  }

  /** @param {Square} square */
  #choose(square) {
    const outcome = this.#session.move(square);
    if (outcome === "taken") {
      this.#takenSquare = square;
    } else if (outcome === "sent") {
      this.#takenSquare = undefined;
      this.#isConfirmingResignation = false;
    }
    redraw();
  }

  // After the game

  /**
   * @param {Result} result
   * @returns {View}
   */
  #finishedView(result) {
    const { game, me } = this.#playing;
    const opponent = this.#opponentName;
    const explanation = resultExplanation(result, (mark) => (mark === me ? "You" : opponent));
    const rematchNote = this.#rematchNote();
    return {
      title: resultTitle(result, me),
      note: rematchNote ? `${explanation} ${rematchNote}` : explanation,
      accent: result.winner,
      players: this.#players(),
      board: { ...this.#review.boardView(), delayed: this.#delayedSide() },
      review: this.#review.view(),
      actions: [primary(this.#rematchAction()), ...finishedGameActions(game, this.#review)],
    };
  }

  #rematchNote() {
    switch (this.#playing.rematch) {
      case "open":
        return undefined;
      case "asked":
        return `Waiting for ${this.#opponentName}.`;
      case "wanted":
        return `${this.#opponentName} wants a rematch!`;
      case "off":
        // The house is always ready, so nothing is lost.
        return this.#playing.isAgainstHouse ? undefined : "The rematch is off.";
    }
  }

  /** @returns {Action} */
  #rematchAction() {
    const session = this.#session;
    switch (this.#playing.rematch) {
      case "open":
        return { label: "Rematch", run: () => session.askForRematch() };
      case "asked":
        return { label: "Rematch offered…" };
      case "wanted":
        return { label: "Accept rematch", run: () => session.askForRematch() };
      case "off": {
        const label = this.#playing.canSeekSameOpponent ? "Play again" : "New opponent";
        return { label, run: () => session.playAgain() };
      }
    }
  }
}
