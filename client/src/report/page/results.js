// The play-off's results, as html.rs has put them into the page and as the show wants them.

import { ULTIMATE_SQUARES } from "./show/ultimate.js";

/** @import { ShowData, ShownGame, ShownMatch } from "./show/types.js" */

/**
 * The data of html.rs, games.rs and rounds.rs, under the names of their types.
 *
 * @typedef {object} RankRow
 * @property {number} rank
 * @property {string} player
 * @property {number} points
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 *
 * @typedef {object} Ending
 * @property {number[]} line The squares of the winning line.
 * @property {number | null} winner
 * @property {string} result
 * @property {{side: "x" | "o", what: string} | null} forfeit
 *
 * @typedef {object} PackedGames
 * @property {string[]} names
 * @property {[number, number, string][]} pairs Two players, and their games as games.rs packs them.
 * @property {Ending[]} endings
 *
 * @typedef {object} Rounds
 * @property {string} system
 * @property {number} count
 * @property {[number, number | null, number | null][][]} played Two players, and who went on.
 *
 * @typedef {object} PageData
 * @property {string} variant
 * @property {RankRow[]} standings
 * @property {([number, number] | null)[][]} crosstable Points for and against, by standing.
 * @property {PackedGames} games
 * @property {Rounds} rounds
 * @property {string[]} forfeits
 * @property {string[]} excluded
 * @property {boolean} partial
 */

/**
 * @typedef {object} Replay
 * @property {string} x
 * @property {string} o
 * @property {string} squares The moves as they are packed. `movesOf` reads them.
 * @property {Ending} ending
 */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @type {PageData} */
export const results = JSON.parse(byId("results").textContent ?? "");

const gamesByPair = unpack(results.games);
const places = new Map(results.standings.map(({ player }, place) => [player, place]));

export const gameCount = [...gamesByPair.values()].reduce((sum, games) => sum + games.length, 0);

/**
 * @param {string} one
 * @param {string} other
 */
export function gamesBetween(one, other) {
  return gamesByPair.get(pairKey(one, other)) ?? [];
}

/**
 * A game's squares in reading order, from 0. Those of Ultimate come as names, the others as digits.
 * @param {Replay} game
 */
export function movesOf({ squares }) {
  if (results.variant !== "ultimate") return Array.from(squares, Number);
  return Array.from(squares.matchAll(/[A-I][1-9]/g), ([name]) => ULTIMATE_SQUARES.indexOf(name));
}

/** @returns {ShowData} */
export function showData() {
  const { system, count, played } = results.rounds;
  return {
    title: "Play-off",
    system,
    variant: results.variant,
    status: "finished",
    round: played.length,
    rounds: count,
    isPartial: results.partial,
    standings: results.standings.map(({ rank, player, points }) => ({
      rank,
      name: player,
      points,
    })),
    matches: played.flatMap((round, index) => round.map((match) => shownMatch(index + 1, match))),
    gamesOf: ({ players }) => gamesBetween(players[0], players[1] ?? "").map(shownGame),
  };
}

/**
 * @param {string} one
 * @param {string} other
 */
function pairKey(one, other) {
  return JSON.stringify([one, other].sort());
}

/** @param {PackedGames} packed */
function unpack({ names, pairs, endings }) {
  /** @type {Map<string, Replay[]>} */
  const byPair = new Map();
  for (const [first, second, packed] of pairs) {
    const key = pairKey(names[first], names[second]);
    const games = byPair.get(key) ?? [];
    byPair.set(key, games);
    for (const [index, game] of packed.split(" ").entries()) {
      const [x, o] = index % 2 === 0 ? [first, second] : [second, first];
      const [squares, ending] = game.split(":");
      games.push({ x: names[x], o: names[o], squares, ending: endings[Number(ending)] });
    }
  }
  return byPair;
}

/**
 * @param {number} round
 * @param {Rounds["played"][number][number]} packed
 * @returns {ShownMatch}
 */
function shownMatch(round, [first, second, wentOn]) {
  const { names } = results.games;
  const one = names[first];
  if (second === null)
    return { round, players: [one, null], points: [0, 0], winner: one, done: true };

  const other = names[second];
  const score = results.crosstable[places.get(one) ?? 0][places.get(other) ?? 0];
  /** @type {ShownMatch} */
  const match = {
    round,
    players: [one, other],
    points: score ?? [0, 0],
    winner: null,
    done: !!score,
  };
  const isLevel = match.points[0] === match.points[1];
  if (results.rounds.system !== "knockout") {
    if (!isLevel) match.winner = match.points[0] > match.points[1] ? one : other;
    return match;
  }
  if (wentOn === null) return { ...match, done: false };
  return { ...match, winner: names[wentOn], tie_break: isLevel ? "lot" : undefined };
}

/**
 * @param {Replay} game
 * @returns {ShownGame}
 */
function shownGame(game) {
  const { line, winner, forfeit } = game.ending;
  return { x: game.x, moves: movesOf(game), line, winner, isForfeit: forfeit !== null };
}
