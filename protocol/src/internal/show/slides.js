// What is to be seen at each place of the show. Nothing here tells of a later round, or of the end.

import { Cards } from "./cards.js";
import { TICKS_FOR_A_PAGE, pageAt, pageTurns } from "./pages.js";
import { LEADING_ROWS, Tables } from "./tables.js";
import { championSentence, counted, distinctShortNames, formatName, roundName } from "./words.js";

/** @import { Place, ShowData, Slide } from "./types.js" */

/** On the opening slide: alone, and beside the invitation. */
const NAMES_ON_A_PAGE = 48;
const NAMES_BESIDE_INVITATION = 26;

export class Slides {
  #data;
  #short;
  #cards;
  #tables;

  /** @param {ShowData} data */
  constructor(data) {
    this.#data = data;
    const shortNames = distinctShortNames(data.standings.map((row) => row.name));
    this.#short = (/** @type {string} */ name) => shortNames.get(name) ?? name;
    this.#cards = new Cards(data, this.#short);
    this.#tables = new Tables(data, this.#short);
  }

  /** The number of the last one that there is so far. */
  get last() {
    const { status, round } = this.#data;
    return status === "finished" && round > 0 ? round + 1 : round;
  }

  /** @param {number} slide */
  isLive(slide) {
    return this.#data.status === "running" && slide === this.#data.round;
  }

  /** @param {Place} place */
  isReplaying({ slide, isRevealed }) {
    return slide > 0 && slide <= this.#data.round && !this.isLive(slide) && !isRevealed;
  }

  /** @param {Place} place */
  hasReplayEnded(place) {
    return (
      this.isReplaying(place) &&
      this.#cards.replayTimes(place.slide).every((time) => time <= place.ticks)
    );
  }

  /**
   * When the next page of a slide comes.
   * @param {Place} place
   */
  nextPageAt(place) {
    if (!this.isReplaying(place)) return (pageTurns(place) + 1) * TICKS_FOR_A_PAGE;
    return this.#cards.replayTimes(place.slide).find((time) => time > place.ticks) ?? place.ticks;
  }

  /**
   * @param {Place} place
   * @returns {Slide}
   */
  describe(place) {
    const { title, round } = this.#data;
    if (place.slide === 0) return { title, ...this.#opening(place) };
    if (place.slide > round) return { title, ...this.#ending(place) };
    return { title, ...this.#round(place) };
  }

  // The opening and the end

  /** @param {Place} place */
  #opening(place) {
    const { status, round, rounds, standings, invitation } = this.#data;
    const names = standings.map((row) => row.name);
    // Once there are results, their order would give them away.
    if (status !== "open") names.sort(new Intl.Collator().compare);
    const page = pageAt(
      names,
      invitation ? NAMES_BESIDE_INVITATION : NAMES_ON_A_PAGE,
      pageTurns(place),
    );
    const away = standings
      .filter((row) => status === "open" && !row.present)
      .map((row) => row.name);
    const length = rounds > 0 ? ` · ${counted(rounds, "round")}` : "";
    let hint = "Space shows the first round";
    if (round === 0) hint = status === "open" ? "It has not begun" : "It ended before it began";
    return {
      label: formatName(this.#data),
      hint,
      opening: {
        summary: `${counted(names.length, "player")}${length}`,
        names: page.items.map((name) => this.#short(name) + (away.includes(name) ? " (away)" : "")),
        pages: page.label,
        invitation,
      },
    };
  }

  /** @param {Place} place */
  #ending(place) {
    const { standings, isPartial } = this.#data;
    const firsts = standings.filter((row) => row.rank === 1);
    const others = standings.slice(firsts.length, LEADING_ROWS);
    const names = firsts.slice(0, LEADING_ROWS).map((row) => this.#short(row.name));
    if (firsts.length > LEADING_ROWS) names.push(`and ${firsts.length - LEADING_ROWS} more`);
    const heading = firsts.length > 1 ? "Joint champions" : "Champion";
    return {
      label: "The end",
      hint: "",
      champion: {
        heading: isPartial ? "In the lead when it was stopped" : heading,
        names,
        sentence: championSentence(this.#data),
        others: others.map((row) => this.#tables.row(row)),
      },
      table: this.#tables.table("Final standings", standings, place),
    };
  }

  // A round

  /** @param {Place} place */
  #round(place) {
    const matches = this.#cards.matchesIn(place.slide);
    const { cards, label } = this.isReplaying(place)
      ? this.#cards.replayedPage(matches, place)
      : this.#cards.stillPage(matches, place);
    const live = this.#data.isPaused ? " · paused until more are back" : " · live";
    return {
      label: roundName(this.#data, place.slide) + (this.isLive(place.slide) ? live : ""),
      hint: this.#hint(place),
      round: {
        cards,
        size: this.#cards.sizeFor(matches.length),
        byes: this.#cards.byes(place.slide),
        pages: label,
      },
      table: this.#tables.ofRound(place, {
        isLive: this.isLive(place.slide),
        isReplaying: this.isReplaying(place),
      }),
    };
  }

  /** @param {Place} place */
  #hint(place) {
    if (this.isLive(place.slide)) return "";
    if (this.isReplaying(place)) return "Space skips to the results";
    return place.slide === this.#data.round
      ? "Space shows the champion"
      : "Space shows the next round";
  }
}
