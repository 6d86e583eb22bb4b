// The screen of one player's finished games.

import { homeAction } from "../parts/actions.js";
import { showFinishedGames } from "../parts/lists.js";
import { errorSentence } from "../wording.js";

/** @import { ServerError } from "../protocol.js" */
/** @import { View } from "../render/types.js" */
/** @import { Session } from "../session/session.js" */
/** @import { SessionEvent } from "../session/types.js" */

export class PlayerScreen {
  #session;
  #player;
  /** @type {ServerError | undefined} */
  #error;

  /**
   * @param {Session} session
   * @param {string} player
   */
  constructor(session, player) {
    this.#session = session;
    this.#player = player;
  }

  /** @param {SessionEvent} event */
  onEvent(event) {
    if (event.type !== "connected") return;
    showFinishedGames(this.#session, {
      player: this.#player,
      ownName: event.name,
      onError: (error) => {
        this.#error = error;
      },
    });
  }

  /** @returns {View} */
  view() {
    if (!this.#error) return { title: this.#player };
    return { title: "No such player", note: errorSentence(this.#error), actions: [homeAction()] };
  }
}
