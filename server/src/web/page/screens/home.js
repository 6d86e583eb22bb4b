// The first screen: the ways to start a game, and the lists.

import { addressWith, navigate } from "../address.js";
import { X } from "../notation.js";
import { showNotice } from "../render/notice.js";
import { inviteFriendAction, playHouseAction, primary } from "./actions.js";
import { LEVELS, chosenLevel, levelsView } from "./levels.js";
import { showFinishedGames, showLeaders, showLiveGames } from "./lists.js";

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
    const [playHouse, ...otherWays] = this.#waysToPlay();
    return {
      title: "Pick a square",
      note: `You play house-${level}, a bot that ${LEVELS.get(level)}.`,
      levels: levelsView(),
      board: { moves: [], turn: X, choose: (square) => this.#openAgainstHouse(square) },
      actions: [primary(playHouse), ...otherWays],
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
      actions: [primary(goBack), ...this.#waysToPlay()],
    };
  }

  /** @returns {Action[]} */
  #waysToPlay() {
    const session = this.#session;
    const playAnyone = { label: "Play anyone", run: () => session.seek({}) };
    return [playHouseAction(session), playAnyone, inviteFriendAction(session)];
  }

  /** @param {Square} square */
  #openAgainstHouse(square) {
    this.#session.seekHouseWithOpening(chosenLevel(), square);
  }

  #showLists() {
    showLiveGames(this.#session);
    showFinishedGames(this.#session, { player: this.#ownName, isYou: true });
    showLeaders(this.#session, this.#ownName);
  }
}
