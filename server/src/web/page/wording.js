// The words for marks, names, ratings, results and blunders. Every screen and list takes them from
// here, or from its variant.

import { O, X, markOfPly, otherMark } from "./notation.js";

/** @import { Mark, Player, Result, ReviewStep, ServerError, Square } from "./protocol.js" */
/** @import { Variant } from "./variants/types.js" */

export const LETTERS = { [X]: "X", [O]: "O" };

/**
 * The server's messages begin in lower case, and have no full stop.
 * @param {ServerError} error
 */
export function errorSentence({ message }) {
  return `${message[0].toUpperCase()}${message.slice(1)}.`;
}

// Names

const LONGEST_SHORT_NAME = 20;

/**
 * Only the server's own bots have names that begin with "house-".
 * @param {string} name
 * @param {Variant} [variant] Where the name may be one of those.
 */
export function shownName(name, variant) {
  const level = name.startsWith("house-") && variant?.levels.get(name.slice("house-".length));
  return level ? `${level.label} computer` : name;
}

/**
 * A name for a sentence that must fit into two lines of a phone.
 * @param {string} name
 * @param {Variant} [variant]
 */
export function shortName(name, variant) {
  const shown = shownName(name, variant);
  const letters = [...shown];
  if (letters.length <= LONGEST_SHORT_NAME) return shown;
  return `${letters.slice(0, LONGEST_SHORT_NAME - 1).join("")}…`;
}

// Ratings and points

/** @param {Player} player */
export function ratingText({ rating, provisional }) {
  if (rating === undefined) return "guest";
  return provisional ? `${rating}?` : `${rating}`;
}

/** @param {Player} player */
export function ratingExplanation({ rating, provisional }) {
  if (rating === undefined) return "A guest has no rating.";
  const explanation = "A rating starts at 1500, rises with wins and falls with losses.";
  return provisional
    ? `${explanation} With a ? it is still a guess, and moves a lot.`
    : explanation;
}

/** @param {number} change */
export function ratingChangeSentence(change) {
  return `Your rating ${change > 0 ? "rose" : "fell"} by ${Math.abs(change)}.`;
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

// Moves and results

/**
 * @param {Square[]} moves
 * @param {(mark: Mark) => string} nameOf
 */
export function lastMoveSentence(moves, nameOf) {
  return `${nameOf(markOfPly(moves.length - 1))} played ${moves.at(-1)}.`;
}

/** @param {{wins: number, draws: number, losses: number}} record */
export function recordText({ wins, draws, losses }) {
  return `${wins} won · ${draws} drawn · ${losses} lost`;
}

/**
 * @param {Result} result
 * @param {(mark: Mark) => string} nameOf
 * @param {Mark} [me] The reader's side, unless the reader only watches.
 */
export function resultTitle({ winner, reason }, nameOf, me) {
  if (!winner) return reason === "aborted" ? "Aborted" : "Draw";
  if (!me) return `${nameOf(winner)} wins`;
  return winner === me ? "You win!" : "You lose";
}

/**
 * One word, for a list of somebody's games.
 * @param {Result} result
 * @param {Mark} side The side that they played.
 */
export function resultWord(result, side) {
  if (!result.winner) return resultTitle(result, (mark) => LETTERS[mark]);
  return result.winner === side ? "Won" : "Lost";
}

/**
 * @param {Result} result
 * @param {(mark: Mark) => string} nameOf
 */
export function resultExplanation({ winner, reason }, nameOf) {
  if (reason === "aborted") {
    return "A restart, or the end of a tournament, cut the game off. It does not count.";
  }
  if (!winner) return "The board is full.";

  const loser = nameOf(otherMark(winner));
  switch (reason) {
    case "three_in_a_row":
      return `${nameOf(winner)} got three in a row.`;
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

/**
 * @param {ReviewStep} step
 * @param {(mark: Mark) => string} nameOf
 */
export function stepVerdict(step, nameOf) {
  const move = `${nameOf(step.mark)} played ${step.square}`;
  if (isBlunder(step)) {
    const better = new Intl.ListFormat("en", { type: "disjunction" }).format(step.better);
    return `${move}, which turns a ${step.best} into a ${step.worth}. Better was ${better}.`;
  }
  if (step.worth === "draw") return `${move}. With best play it is a draw.`;
  if (step.worth === "win") return `${move}, and could then force a win.`;
  return `${move}, and could not escape against best play.`;
}

/**
 * @param {ReviewStep[]} steps
 * @param {Result} result
 * @param {(mark: Mark) => string} nameOf
 */
export function gameVerdict(steps, result, nameOf) {
  const sentences = [
    blunderSentence(steps, X, nameOf),
    blunderSentence(steps, O, nameOf),
    givenAwaySentence(steps, result, nameOf),
  ].filter(Boolean);
  if (!steps.some(isBlunder)) sentences.unshift("Neither side made a blunder.");
  return sentences.join(" ");
}

/**
 * @param {ReviewStep[]} steps
 * @param {Mark} mark
 * @param {(mark: Mark) => string} nameOf
 */
function blunderSentence(steps, mark, nameOf) {
  const blunders = steps.filter((step) => step.mark === mark && isBlunder(step));
  if (blunders.length === 0) return undefined;
  const squares = new Intl.ListFormat("en").format(blunders.map((step) => step.square));
  return `${nameOf(mark)} blundered with ${squares}.`;
}

/**
 * Says so if the loser could still have forced a win.
 * @param {ReviewStep[]} steps
 * @param {Result} result
 * @param {(mark: Mark) => string} nameOf
 */
function givenAwaySentence(steps, { winner, reason }, nameOf) {
  const last = steps.at(-1);
  if (!winner || !last) return undefined;
  const loser = otherMark(winner);
  if (last.worth !== (last.mark === loser ? "win" : "loss")) return undefined;
  return `${nameOf(loser)} ${reason === "resigned" ? "resigned" : "gave away"} a won game.`;
}
