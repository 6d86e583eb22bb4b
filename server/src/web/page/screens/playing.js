// The screen of the visitor's own game: the moves, then the result and the offer of a rematch.

import { X, otherMark } from "../notation.js";
import { primary, standingsAction } from "../parts/actions.js";
import {
  absenceNote,
  boardView,
  finishedGameActions,
  gameView,
  namesIn,
  playerView,
  shareAction,
} from "../parts/game.js";
import { outlook } from "../parts/outlook.js";
import { rematchActions, rematchNote } from "../parts/rematch.js";
import { Review } from "../parts/review.js";
import { redraw } from "../render/render.js";
import { LETTERS, ratingChangeSentence, ratingExplanation, resultTitle } from "../wording.js";

/** @import { Mark, Result, Square } from "../protocol.js" */
/** @import { Action, PlayerView, View } from "../render/types.js" */
/** @import { Playing } from "../session/playing.js" */
/** @import { Session } from "../session/session.js" */
/** @import { SessionEvent } from "../session/types.js" */
/** @import { Variant } from "../variants/types.js" */

export class PlayingScreen {
  #session;
  #playing;
  #variant;
  #nameOf;
  #review;
  #isConfirmingResignation = false;
  /**
   * Why the square that the visitor has just chosen cannot be played.
   * @type {string | undefined}
   */
  #refusal;

  /**
   * @param {Session} session
   * @param {Playing} playing
   * @param {Variant} variant
   */
  constructor(session, playing, variant) {
    this.#session = session;
    this.#playing = playing;
    this.#variant = variant;
    this.#nameOf = namesIn(playing.game, variant, playing.me);
    this.#review = new Review(playing.game, variant, this.#nameOf);
  }

  /** @param {SessionEvent} event */
  onEvent(event) {
    if (event.type === "yourTurn") this.#refusal = undefined;
    this.#review.onEvent(event);
  }

  refresh() {
    this.#review.load();
  }

  /** @returns {View} */
  view() {
    return gameView(this.#playing, {
      running: () => this.#runningView(),
      finished: (result) => this.#finishedView(result),
    });
  }

  get #opponentName() {
    return this.#nameOf(otherMark(this.#playing.me));
  }

  /** @returns {PlayerView[]} */
  #players() {
    const { game, me } = this.#playing;
    // Following a link in this tab would leave the seat.
    const opensNewTab = !game.result;
    return [
      { ...playerView(game, this.#variant, me), isYou: true, opensNewTab },
      { ...playerView(game, this.#variant, otherMark(me)), opensNewTab },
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
    const { game, me, canMove, unconfirmedMove } = this.#playing;
    const markToPlace = canMove ? me : undefined;
    return {
      title: this.#runningTitle(),
      note: this.#runningNote(),
      accent: markToPlace,
      deadline: game.deadline,
      players: this.#players(),
      board: {
        ...boardView(game),
        unconfirmed: unconfirmedMove,
        delayed: this.#delayedSide(),
        markToPlace,
        choose: (square) => this.#choose(square),
      },
      actions: this.#runningActions(),
      tips: this.#tournamentTips(),
    };
  }

  #tournamentTips() {
    const { tournament, ownMatch, ownRow } = this.#session.following ?? {};
    if (!tournament || !ownMatch || !ownRow) return [];
    const { round, rounds, standings } = tournament;
    const isFirstGame = ownMatch.points[0] + ownMatch.points[1] === 0;
    const game = `Round ${round} of ${rounds}, game ${isFirstGame ? 1 : 2} of 2.`;
    return [{ text: `${game} Your rank is ${ownRow.rank} of ${standings.length}.` }];
  }

  #runningTitle() {
    const { game, me, canMove, isResigning, unconfirmedMove } = this.#playing;
    if (!this.#session.isOnline) return "Reconnecting…";
    if (isResigning) return "Resigning…";
    if (unconfirmedMove) return "Sending…";
    if (canMove) return "Your move";
    return game.absentSide || game.sideToMove === me ? "Waiting…" : "Their move";
  }

  #runningNote() {
    const { game, me, isResigning, unconfirmedMove } = this.#playing;
    if (!this.#session.isOnline) {
      if (isResigning) return "You resign as soon as the connection is back.";
      if (unconfirmedMove) return `${unconfirmedMove} is played as soon as the connection is back.`;
      return "Your seat is kept for a moment.";
    }
    if (this.#refusal) return this.#refusal;
    if (game.absentSide) return absenceNote(game, game.absentSide);
    if (!game.lastMove) {
      const whoStarts = me === X ? "You start" : `${this.#opponentName} starts`;
      return `You are ${LETTERS[me]}. ${whoStarts}.`;
    }
    return this.#variant.lastMoveNote(game.moves, this.#nameOf, me);
  }

  /** @returns {Action[]} */
  #runningActions() {
    const share = shareAction(this.#playing.game);
    if (this.#playing.isResigning) return [{ label: "Resigning…" }, share];
    if (this.#isConfirmingResignation) {
      return [
        { label: "Play on", run: () => this.#setConfirmingResignation(false) },
        { label: "Yes, resign", run: () => this.#session.resign() },
      ];
    }
    return [{ label: "Resign", run: () => this.#setConfirmingResignation(true) }, share];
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
      this.#refusal = `${square} is taken. Choose an empty square.`;
    } else if (outcome === "wrongBoard") {
      this.#refusal = this.#variant.wrongBoardNote?.(square, this.#playing.game.moves);
    } else if (outcome === "sent") {
      this.#refusal = undefined;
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
    const { following } = this.#session;
    const explanation =
      following?.wasRemoved && result.reason === "resigned" && result.winner !== me
        ? "You were taken out of the tournament, which resigns the game."
        : this.#variant.resultExplanation(result, this.#nameOf, game.moves);
    const change = game.ratingChange(me);
    const prospect = following ? outlook(following) : rematchNote(this.#playing);
    const news = prospect ?? (change ? ratingChangeSentence(change) : "");
    const [next, ...others] = following
      ? [standingsAction(following.code)]
      : rematchActions(this.#session, this.#playing);
    return {
      title: resultTitle(result, this.#nameOf, me),
      note: `${explanation} ${news}`,
      isGoodNews: result.winner === me,
      players: this.#players(),
      board: { ...this.#review.boardView(), delayed: this.#delayedSide() },
      review: this.#review.view(),
      actions: [
        primary(next),
        ...others,
        ...finishedGameActions(game, this.#review, following !== undefined),
      ],
      tips: change ? [{ text: ratingExplanation(game.player(me)) }] : [],
    };
  }
}
