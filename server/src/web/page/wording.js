// The words for marks, ratings, results and blunders. Every screen and list takes them from here.

import { O, X, otherMark } from "./notation.js";

/** @import { Mark, Player, Result, ReviewStep, ServerError } from "./protocol.js" */

export const LETTERS = { [X]: "X", [O]: "O" };

/**
 * The server's messages begin in lower case, and have no full stop.
 * @param {ServerError} error
 */
export function errorSentence({ message }) {
  return `${message[0].toUpperCase()}${message.slice(1)}.`;
}

// Ratings and points

/** @param {Player} player */
export function ratingText({ rating, provisional }) {
  if (rating === undefined) return "guest";
  return provisional ? `${rating}?` : `${rating}`;
}

/** @param {Player} player */
export function ratingTooltip({ provisional }) {
  return provisional ? "This rating is uncertain" : undefined;
}

/** @param {number} change */
export function ratingChangeText(change) {
  return change > 0 ? `+${change}` : `−${-change}`;
}

/**
 * Writes 1.5 as "1½", and 0.5 as "½".
 * @param {number} points
 */
export function pointsText(points) {
  if (Number.isInteger(points)) return `${points}`;
  if (points < 1) return "½";
  return `${Math.floor(points)}½`;
}

// Results

/** @param {{wins: number, draws: number, losses: number}} record */
export function recordText({ wins, draws, losses }) {
  return `${wins} won · ${draws} drawn · ${losses} lost`;
}

/**
 * @param {Result} result
 * @param {Mark} [me] The reader's side, unless the reader only watches.
 */
export function resultTitle({ winner, reason }, me) {
  if (reason === "aborted") return "Aborted";
  if (!winner) return "Draw";
  if (!me) return `${LETTERS[winner]} wins`;
  return winner === me ? "You win!" : "You lose";
}

/**
 * One word, for a list of somebody's games.
 * @param {Result} result
 * @param {Mark} side The side that they played.
 */
export function resultWord(result, side) {
  if (!result.winner) return resultTitle(result);
  return result.winner === side ? "Won" : "Lost";
}

/**
 * @param {Result} result
 * @param {(mark: Mark) => string} nameOf
 */
export function resultExplanation({ winner, reason }, nameOf) {
  if (reason === "aborted") {
    return "The server restarted and a player did not return. Nobody loses.";
  }
  if (!winner) return "The board is full.";

  const loser = nameOf(otherMark(winner));
  switch (reason) {
    case "three_in_a_row":
      return `${LETTERS[winner]} wins with three in a row.`;
    case "resigned":
      return `${loser} resigned.`;
    case "timeout":
      return `${loser} ran out of time.`;
    case "illegal_move":
      return `${loser} made too many illegal moves.`;
    case "disconnected":
      return `${loser} stayed away too long.`;
    default:
      return "";
  }
}

// Blunders

/** What a review writes on the squares of the board. */
export const SQUARE_REMARKS = { blunder: "blunder", better: "better" };

/** @param {ReviewStep} step */
export function isBlunder(step) {
  return step.better.length > 0;
}

/**
 * What a screen reader calls the button of a move.
 * @param {ReviewStep} step
 * @param {number} number Counted from 1.
 */
export function stepLabel(step, number) {
  const label = `Move ${number}: ${step.square}`;
  return isBlunder(step) ? `${label}, blunder` : label;
}

/** @param {ReviewStep} step */
export function stepVerdict(step) {
  const move = `${LETTERS[step.mark]} plays ${step.square}`;
  if (isBlunder(step)) {
    const better = new Intl.ListFormat("en", { type: "disjunction" }).format(step.better);
    return `${move}, which turns a ${step.best} into a ${step.worth}. Better was ${better}.`;
  }
  if (step.worth === "draw") return `${move}. With best play it is a draw.`;
  if (step.worth === "win") return `${move}, and can force a win.`;
  return `${move}, and is lost against best play.`;
}

/** @param {ReviewStep[]} steps */
export function gameVerdict(steps) {
  const blunders = steps.filter(isBlunder).map((step) => step.square);
  if (blunders.length === 0) return "Neither side made a blunder.";
  const squares = new Intl.ListFormat("en").format(blunders);
  const wereBlunders = blunders.length > 1 ? "were blunders" : "was a blunder";
  return `${squares} ${wereBlunders}. Pick a move to see why.`;
}
