// The list of one player's finished games.

import { addressWith, loadPlace, savePlace } from "../../address.js";
import { O, X } from "../../notation.js";
import { drawList } from "../../render/lists.js";
import { resultWord, shownName } from "../../wording.js";

/** @import { ListedGame } from "../../protocol.js" */
/** @import { Row } from "../../render/types.js" */
/** @import { Session } from "../../session/session.js" */
/** @import { Variant } from "../../variants/types.js" */

const FIRST_ROWS = 8;
const MORE_ROWS = 50;
const LONGEST_PAGE = 1000;

export class FinishedGames {
  #session;
  #variant;
  #length = loadPlace().finished ?? FIRST_ROWS;

  /**
   * @param {Session} session
   * @param {Variant} variant
   */
  constructor(session, variant) {
    this.#session = session;
    this.#variant = variant;
  }

  /**
   * @param {string} player As the server spells it.
   * @param {ListedGame[]} newer The games that have come already.
   */
  load(player, newer = []) {
    // One more than is shown tells whether there are more.
    const limit = Math.min(this.#length + 1 - newer.length, LONGEST_PAGE);
    const before = newer.at(-1)?.game;
    const variant = this.#variant.name;
    this.#session.query({ type: "games", player, variant, before, limit }, (reply) => {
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
    const isOwn = player === this.#session.names.own.name;
    drawList("finished", {
      heading: this.#variant.heading(isOwn ? "Your games" : "Games"),
      rows: games.slice(0, this.#length).map((game) => row(game, player, this.#variant)),
      emptyText: "No games yet.",
      showMore: games.length > this.#length ? showMore : undefined,
    });
  }
}

/**
 * @param {ListedGame} game
 * @param {string} player
 * @param {Variant} variant
 * @returns {Row}
 */
function row(game, player, variant) {
  const side = game.x.name === player ? X : O;
  const opponent = side === X ? game.o : game.x;
  const startedAt = new Date(game.started_at);
  return {
    address: addressWith({ game: game.game }),
    icon: variant.thumbnail(game.moves),
    text: `vs ${shownName(opponent.name, variant)}`,
    detail: startedAt.toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    value: resultWord(game, side),
  };
}
