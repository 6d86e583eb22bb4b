// The first screen: the ways to start a game, and the lists.

import { addressWith, navigate } from "../address.js";
import { X } from "../notation.js";
import { inviteFriendAction, playHouseAction, primary } from "../parts/actions.js";
import { LEVELS, chosenLevel, levelsView } from "../parts/levels.js";
import { showFinishedGames, showLeaders, showLiveGames } from "../parts/lists.js";
import { showNotice } from "../render/header.js";

/** @import { Square } from "../protocol.js" */
/** @import { Action, View } from "../render/types.js" */
/** @import { Idle } from "../session/idle.js" */
/** @import { Session } from "../session/session.js" */
/** @import { SessionEvent } from "../session/types.js" */

export class HomeScreen {
  #session;
  #idle;
  /** The visitor's name, as the server spells it. */
  #ownName = "";

  /**
   * @param {Session} session
   * @param {Idle} idle
   */
  constructor(session, idle) {
    this.#session = session;
    this.#idle = idle;
  }

  /** @param {SessionEvent} event */
  onEvent(event) {
    if (event.type === "connected") {
      this.#ownName = event.name;
      this.#showLists();
    } else if (event.type === "unattendedGameOver") {
      showNotice("Your game has ended without you.");
      this.#showLists();
    }
  }

  refresh() {
    showLiveGames(this.#session);
  }

  /** @returns {View} */
  view() {
    const { unattendedGame } = this.#idle;
    return unattendedGame ? this.#unattendedGameView(unattendedGame) : this.#newGameView();
  }

  /** @returns {View} */
  #newGameView() {
    const level = chosenLevel();
    return {
      title: "Pick a square",
      note: `You play house-${level}, a bot that ${LEVELS.get(level)}.`,
      levels: levelsView(),
      board: { moves: [], markToPlace: X, choose: (square) => this.#openAgainstHouse(square) },
      actions: [primary(playHouseAction(this.#session)), ...this.#otherOpponentActions()],
    };
  }

  /**
   * @param {number} game
   * @returns {View}
   */
  #unattendedGameView(game) {
    const goBack = { label: "Return to your game", run: () => navigate(addressWith({ game })) };
    return {
      title: "Your game is on",
      note: "Your seat is kept only for a moment. If you stay away, you lose.",
      actions: [primary(goBack), playHouseAction(this.#session), ...this.#otherOpponentActions()],
    };
  }

  /** @returns {Action[]} */
  #otherOpponentActions() {
    const session = this.#session;
    const playAnyone = { label: "Play anyone", run: () => session.seek({}) };
    return [playAnyone, inviteFriendAction(session)];
  }

  /** @param {Square} square */
  #openAgainstHouse(square) {
    this.#session.seekHouseWithOpening(chosenLevel(), square);
  }

  #showLists() {
    showLiveGames(this.#session);
    showFinishedGames(this.#session, { player: this.#ownName, ownName: this.#ownName });
    showLeaders(this.#session, this.#ownName);
  }
}
