// The earlier rounds of a tournament. A follower is told only of the present one, so they are
// fetched.

import { redraw } from "../../render/render.js";

/** @import { Match, ReportedGame, Tournament } from "../../protocol.js" */

export class Report {
  /** @type {Match[]} */
  #matches = [];
  /** @type {Map<number, ReportedGame>} */
  #games = new Map();
  /** How the tournament stood when the report was last asked for, and when that one was. */
  #asked = "";
  #loaded = "";
  #hasFailed = false;

  /**
   * The matches of all rounds so far. If they are not here yet, they are fetched.
   * @param {Tournament} tournament
   */
  matchesOf({ tournament: code, status, round, standings, matches }) {
    if (round === 0) return [];
    const stage = JSON.stringify([status, round, standings.map((row) => row.name).sort()]);
    if (stage !== this.#asked) this.#load(code, stage);
    if (stage !== this.#loaded) return undefined;
    return [...this.#matches.filter((match) => match.round < round), ...matches];
  }

  /** @param {number} number */
  game(number) {
    return this.#games.get(number);
  }

  retry() {
    if (!this.#hasFailed) return;
    this.#asked = "";
    redraw();
  }

  /**
   * @param {string} code
   * @param {string} stage
   */
  async #load(code, stage) {
    this.#asked = stage;
    this.#hasFailed = false;
    try {
      const response = await fetch(`api/tournaments/${code}`);
      /** @type {{matches: Match[], games: ReportedGame[]}} */
      const { matches, games } = await response.json();
      if (stage !== this.#asked) return;
      this.#matches = matches;
      this.#games = new Map(games.map((game) => [game.game, game]));
      this.#loaded = stage;
    } catch {
      this.#hasFailed = true;
    }
    redraw();
  }
}
