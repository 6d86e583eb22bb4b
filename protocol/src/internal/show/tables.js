// The table at the side of a slide: who leads, or who is still in.

import { pageAt, pageTurns } from "./pages.js";
import { halvesText } from "./words.js";

/** @import { Place, Ranked, Row, ShowData } from "./types.js" */

/** These stay in view while the rows below them are paged. */
export const LEADING_ROWS = 3;
const ROWS_ON_A_PAGE = 11;
const MOST_LARGE_ROWS = 6;
const MOST_MEDIUM_ROWS = 10;
/** A large row has two lines for its name, and a medium one has one. */
const LONGEST_MEDIUM_NAME = 16;

export class Tables {
  #data;
  #short;

  /**
   * @param {ShowData} data
   * @param {(name: string) => string} short
   */
  constructor(data, short) {
    this.#data = data;
    this.#short = short;
  }

  /**
   * The last round's results are left out, since they would name the champion.
   * @param {Place} place
   * @param {{isLive: boolean, isReplaying: boolean}} stage
   */
  ofRound(place, { isLive, isReplaying }) {
    const { system, round, rounds, standings } = this.#data;
    const isLast = place.slide === (isLive ? rounds : round);
    if (system === "knockout") {
      const knowsResults = !isLast && !isReplaying;
      return this.table("Still in", this.#stillIn(place.slide, knowsResults), place);
    }
    if (isLive && !isLast) return this.table("Standings", standings, place);
    const after = isLast || isReplaying ? place.slide - 1 : place.slide;
    const heading = after > 0 ? `After round ${after}` : "The players";
    return this.table(heading, this.#standingsAfter(after), place);
  }

  /**
   * @param {number} round
   * @param {boolean} knowsResults
   */
  #stillIn(round, knowsResults) {
    const matches = this.#data.matches.filter((match) => match.round === round);
    const names = matches.flatMap((one) => (knowsResults && one.done ? [one.winner] : one.players));
    return names.filter((name) => name !== null).map((name) => ({ rank: 0, name, points: 0 }));
  }

  /**
   * By points alone, and those who are level share a rank. Tie-breaks are for the end.
   * @param {number} round
   * @returns {Ranked[]}
   */
  #standingsAfter(round) {
    const points = new Map(this.#data.standings.map((row) => [row.name, 0]));
    for (const match of this.#data.matches.filter((one) => one.round <= round)) {
      for (const [index, name] of match.players.entries()) {
        if (name !== null) points.set(name, (points.get(name) ?? 0) + match.points[index]);
      }
    }
    const byName = new Intl.Collator().compare;
    const rows = [...points].sort((a, b) => b[1] - a[1] || byName(a[0], b[0]));
    return rows.map(([name, own]) => {
      const rank = round > 0 ? rows.findIndex((row) => row[1] === own) + 1 : 0;
      return { rank, name, points: own };
    });
  }

  /**
   * @param {string} heading
   * @param {Ranked[]} standings
   * @param {Place} place
   */
  table(heading, standings, place) {
    const pinned = standings[0]?.rank === 1 ? standings.slice(0, LEADING_ROWS) : [];
    const pageLength = ROWS_ON_A_PAGE + LEADING_ROWS - pinned.length;
    const page = pageAt(standings.slice(pinned.length), pageLength, pageTurns(place));
    return {
      heading,
      rows: [...pinned, ...page.items].map((row) => this.row(row)),
      size: sizeOf(standings),
      pages: page.label,
    };
  }

  /**
   * @param {Ranked} row One with the rank 0 is only a name.
   * @returns {Row}
   */
  row({ rank, name, points }) {
    return {
      rank: rank > 0 ? `${rank}` : "",
      name: this.#short(name),
      points: rank > 0 ? halvesText(points) : "",
      leads: rank === 1 && points > 0,
    };
  }
}

/** @param {Ranked[]} standings */
function sizeOf(standings) {
  if (standings.length <= MOST_LARGE_ROWS) return "large";
  const areShort = standings.every((row) => row.name.length <= LONGEST_MEDIUM_NAME);
  return standings.length <= MOST_MEDIUM_ROWS && areShort ? "medium" : "small";
}
