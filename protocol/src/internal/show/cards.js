// A round's matches as cards: replayed move by move, or as they stand.

import { inPages, pageAt, pageTurns } from "./pages.js";
import { TIE_BREAKS, halvesText } from "./words.js";

/** @import { Card, Place, ShowData, ShownGame, ShownMatch } from "./types.js" */

/**
 * How many cards a page has, their size by how few the matches are, and how fast a replay goes. An
 * Ultimate game needs a larger board, and has many more moves.
 */
const CLASSIC_CARDS = { onAPage: 8, sizes: ["one", "one", "two", "three"], movesPerTick: 1 };
const ULTIMATE_CARDS = { onAPage: 6, sizes: ["one", "one", "two"], movesPerTick: 2 };

const GAMES_REPLAYED = 2;
/** A game's end stays for so long. */
const TICKS_FOR_AN_END = 3;

/** @param {ShowData} data */
export function cardSettings({ variant }) {
  return variant === "ultimate" ? ULTIMATE_CARDS : CLASSIC_CARDS;
}

export class Cards {
  #settings;
  #data;
  #short;

  /**
   * @param {ShowData} data
   * @param {(name: string) => string} short
   */
  constructor(data, short) {
    this.#data = data;
    this.#short = short;
    this.#settings = cardSettings(data);
  }

  /** @param {number} matchCount */
  sizeFor(matchCount) {
    return this.#settings.sizes[matchCount] ?? "many";
  }

  /**
   * The ticks at which the pages of a slide's replay begin, and the one at which it ends.
   * @param {number} round
   */
  replayTimes(round) {
    const times = [0];
    for (const matches of inPages(this.matchesIn(round), this.#settings.onAPage)) {
      const lengths = this.#gameLengths(matches);
      times.push(lengths.reduce((sum, length) => sum + length, times[times.length - 1]));
    }
    return times;
  }

  /** @param {number} round */
  matchesIn(round) {
    return this.#data.matches.filter((match) => match.round === round && match.players[1] !== null);
  }

  /** @param {number} round */
  byes(round) {
    const byes = this.#data.matches.filter((one) => one.round === round && one.players[1] === null);
    if (byes.length > 1) return `${byes.length} players have a bye`;
    return byes.length > 0 ? `${this.#short(byes[0].players[0])} has a bye` : "";
  }

  /**
   * Of a long match, games that somebody won are shown before draws.
   * @param {ShownMatch} match
   */
  #replayedGames(match) {
    const games = this.#data.gamesOf(match);
    if (games.length <= GAMES_REPLAYED) return games;
    const isWon = (/** @type {ShownGame} */ game) => game.winner && !game.isForfeit;
    return [...games.filter(isWon), ...games.filter((game) => !isWon(game))].slice(
      0,
      GAMES_REPLAYED,
    );
  }

  /**
   * How many ticks each game takes on a page, whose boards all go in step.
   * @param {ShownMatch[]} matches
   */
  #gameLengths(matches) {
    const games = matches.map((match) => this.#replayedGames(match));
    return Array.from({ length: GAMES_REPLAYED }, (_, index) => {
      const moves = games.map((own) => own[index]?.moves.length ?? 0);
      return Math.ceil(Math.max(...moves) / this.#settings.movesPerTick) + 1 + TICKS_FOR_AN_END;
    });
  }

  /**
   * @param {ShownMatch[]} matches
   * @param {Place} place
   */
  replayedPage(matches, { slide, ticks }) {
    const times = this.replayTimes(slide);
    const number = times.filter((time) => time <= ticks).length - 1;
    const page = pageAt(matches, this.#settings.onAPage, number);
    const [firstLength] = this.#gameLengths(page.items);
    const elapsed = ticks - times[number];
    const index = elapsed < firstLength ? 0 : 1;
    const moveCount = (elapsed - index * firstLength) * this.#settings.movesPerTick;
    const cards = page.items.map((match) => this.#replayedCard(match, index, moveCount));
    return { cards, label: page.label };
  }

  /**
   * @param {ShownMatch} match
   * @param {number} index Of the game that is being replayed.
   * @param {number} moveCount
   * @returns {Card}
   */
  #replayedCard(match, index, moveCount) {
    const games = this.#replayedGames(match);
    const game = games.at(index);
    const isGameOver = !game || moveCount >= game.moves.length;
    if (!game || (isGameOver && index === GAMES_REPLAYED - 1))
      return this.#card(match, games.at(-1));

    const counted = games.slice(0, isGameOver ? index + 1 : index);
    const [first] = match.players;
    const ofFirst = counted.reduce((sum, one) => sum + pointsFrom(one, first), 0);
    /** @type {ShownMatch} */
    const soFar = { ...match, points: [ofFirst, counted.length - ofFirst], done: false };
    const shown = isGameOver
      ? game
      : { x: game.x, moves: game.moves.slice(0, moveCount), line: [] };
    return { ...this.#card(soFar, shown), note: `Game ${index + 1}` };
  }

  /**
   * @param {ShownMatch[]} matches
   * @param {Place} place
   */
  stillPage(matches, place) {
    // Where there are pages, the first has the matches that go on.
    const inOrder = [...matches];
    if (matches.length > this.#settings.onAPage)
      inOrder.sort((a, b) => Number(a.done) - Number(b.done));
    const page = pageAt(inOrder, this.#settings.onAPage, pageTurns(place));
    const cards = page.items.map((match) => this.#card(match, this.#replayedGames(match).at(-1)));
    return { cards, label: page.label };
  }

  /**
   * @param {ShownMatch} match
   * @param {ShownGame | undefined} game
   * @returns {Card}
   */
  #card(match, game) {
    const players = match.players.map((name, index) => ({
      name: this.#short(name ?? ""),
      side: name === (game?.x ?? match.players[0]) ? "X" : "O",
      points: halvesText(match.points[index]),
      hasWon: match.done && match.winner === name,
    }));
    const board = { variant: this.#data.variant, moves: game?.moves ?? [], line: game?.line ?? [] };
    return { board, players, note: this.#note(match) };
  }

  /** @param {ShownMatch} match */
  #note(match) {
    const games = this.#data.gamesOf(match);
    if (!match.done)
      return this.#data.status === "running" ? this.#whoIsAway(match) : "Not finished";
    if (match.tie_break) return `By ${TIE_BREAKS[match.tie_break]}`;
    if (games.length > GAMES_REPLAYED) return `In ${games.length} games`;
    if (match.games && match.games.length < GAMES_REPLAYED) return "By forfeit";
    return games.some((game) => game.isForfeit) ? "Not all played out" : "";
  }

  /** @param {ShownMatch} match */
  #whoIsAway({ players }) {
    const away = this.#data.standings.filter((row) => !row.present && players.includes(row.name));
    if (away.length > 1) return "Both are away";
    return away.length > 0 ? `Away: ${this.#short(away[0].name)}` : "";
  }
}

/**
 * @param {ShownGame} game
 * @param {string} name
 */
function pointsFrom({ x, winner }, name) {
  if (!winner) return 0.5;
  return (winner === 1) === (x === name) ? 1 : 0;
}
