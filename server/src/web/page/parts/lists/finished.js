// The list of one player's finished games.

import { addressWith, loadPlace, savePlace } from "../../address.js";
import { O, X } from "../../notation.js";
import { drawList } from "../../render/lists.js";
import { resultWord, shownName } from "../../wording.js";

/** @import { ListedGame } from "../../protocol.js" */
/** @import { Row } from "../../render/types.js" */
/** @import { Session } from "../../session/session.js" */

const FIRST_ROWS = 8;
const MORE_ROWS = 50;
const LONGEST_PAGE = 1000;

export class FinishedGames {
  #session;
  #length = loadPlace().finished ?? FIRST_ROWS;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {string} player As the server spells it.
   * @param {ListedGame[]} newer The games that have come already.
   */
  load(player, newer = []) {
    // One more than is shown tells whether there are more.
    const limit = Math.min(this.#length + 1 - newer.length, LONGEST_PAGE);
    const before = newer.at(-1)?.game;
    this.#session.query({ type: "games", player, before, limit }, (reply) => {
      if (reply.type === "error") return;
      const games = [...newer, ...reply.games];
      if (reply.games.length === limit && games.length <= this.#length) {
        this.load(player, games);
      } else {
        this.#draw(player, games);
      }
    });
  }

  /**
   * @param {string} player
   * @param {ListedGame[]} games
   */
  #draw(player, games) {
    const showMore = () => {
      this.#length = games.length - 1 + MORE_ROWS;
      savePlace({ finished: this.#length });
      this.load(player, games);
    };
    drawList("finished", {
      heading: player === this.#session.names.own.name ? "Your games" : "Games",
      rows: games.slice(0, this.#length).map((game) => row(game, player)),
      emptyText: "No games yet.",
      showMore: games.length > this.#length ? showMore : undefined,
    });
  }
}

/**
 * @param {ListedGame} game
 * @param {string} player
 * @returns {Row}
 */
function row(game, player) {
  const side = game.x.name === player ? X : O;
  const opponent = side === X ? game.o : game.x;
  const startedAt = new Date(game.started_at);
  return {
    address: addressWith({ game: game.game }),
    icon: game.moves,
    text: `vs ${shownName(opponent.name)}`,
    detail: startedAt.toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    value: resultWord(game, side),
  };
}
