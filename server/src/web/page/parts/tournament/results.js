// A tournament's standings, the matches of its round, and its bracket.

import { addressWith } from "../../address.js";
import { TIE_BREAKS, roundName } from "../../show/words.js";
import { pointsText, recordText } from "../../wording.js";

/** @import { Match, Placing, Square, Tournament } from "../../protocol.js" */
/** @import { Action, BracketRound, MatchView, PlacingView } from "../../render/types.js" */
/** @import { Overview } from "../../session/overview.js" */
/** @import { Variant } from "../../variants/types.js" */

/**
 * @param {Square[]} squares
 * @param {Variant} variant
 */
export function squareNumbers(squares, { layout }) {
  return squares.map((square) => layout.squares.indexOf(square));
}

/**
 * @param {Tournament} tournament
 * @param {string} ownName
 * @param {((name: string) => Action) | undefined} removal For the host.
 * @returns {PlacingView[]}
 */
export function rowViews({ status, round, standings }, ownName, removal) {
  return standings.map((row) => {
    const details = round > 0 ? [recordText(row), tieBreakText(row)] : [];
    if (round === 0 && row.kind === "bot") details.push("bot");
    return {
      rank: row.rank,
      name: row.name,
      detail: [remark(row, status), ...details].filter(Boolean).join(" · "),
      points: round > 0 ? pointsText(row.points) : "",
      isYou: row.name === ownName,
      leads: row.rank === 1 && row.points > 0,
      removal: row.left || row.out ? undefined : removal?.(row.name),
    };
  });
}

/**
 * The visitor's own comes first.
 * @param {Tournament} tournament
 * @param {Overview["boards"]} boards
 * @param {string} ownName
 * @param {Variant} variant
 * @returns {MatchView[]}
 */
export function matchViews({ tournament: code, matches }, boards, ownName, variant) {
  const isOwn = (/** @type {Match} */ match) => match.players.includes(ownName);
  const played = matches.filter((match) => match.players[1] !== null);
  return [...played.filter(isOwn), ...played.filter((match) => !isOwn(match))].map((match) => {
    const board = boards.get(match.games.at(-1) ?? 0);
    const x = board?.x ?? match.players[0];
    const moves = squareNumbers(board?.moves ?? [], variant);
    return { ...matchView(code, match), moves, x, variant: variant.name };
  });
}

/**
 * @param {Tournament} tournament
 * @param {Match[]} matches Of all rounds so far.
 * @returns {BracketRound[]}
 */
export function bracketView(tournament, matches) {
  return Array.from({ length: tournament.rounds }, (_, index) => {
    const own = matches.filter((match) => match.round === index + 1);
    const places = 2 ** (tournament.rounds - index - 1);
    return {
      name: roundName(tournament, index + 1),
      matches: Array.from({ length: places }, (_, place) => {
        return own[place] && matchView(tournament.tournament, own[place]);
      }),
    };
  });
}

/**
 * @param {string} code
 * @param {Match} match
 * @returns {MatchView}
 */
function matchView(code, match) {
  const game = match.games.at(-1);
  const isBye = match.players[1] === null;
  const players = match.players.flatMap((name, index) => {
    const points = isBye ? "" : pointsText(match.points[index]);
    return name === null ? [] : [{ name, points, hasWon: name === match.winner }];
  });
  const address = game === undefined ? undefined : addressWith({ tournament: code, game });
  return { players, note: matchNote(match), address };
}

/** @param {Match} match */
function matchNote({ players, games, done, tie_break }) {
  if (players[1] === null) return "bye";
  if (tie_break) return `by ${TIE_BREAKS[tie_break]}`;
  if (!done) return games.length === 0 ? "not begun" : "not finished";
  return games.length < 2 ? "by forfeit" : "";
}

/**
 * @param {Placing} row
 * @param {string} status
 */
function remark({ left, out, present }, status) {
  if (left) return "left";
  if (out) return "out";
  return present || status === "finished" ? "" : "away";
}

/** @param {Placing} row */
function tieBreakText({ tie_break }) {
  return tie_break && `ahead by ${TIE_BREAKS[tie_break]}`;
}
