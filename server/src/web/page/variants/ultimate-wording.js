// The words for Ultimate: its rules, its small boards, where a move leads, and its results.

import { O, X, markOfPly, otherMark } from "../notation.js";
import { BOARD_PLACES, boardOf, boardsWonBy, positionAfter } from "../show/ultimate.js";
import { LETTERS, lastMoveSentence, resultExplanation } from "../wording.js";

/** @import { Mark, Result, ReviewStep, Square } from "../protocol.js" */
/** @import { UltimatePosition } from "../show/types.js" */
/** @import { NameOf } from "./types.js" */

export const RULES =
  "Win three small boards in a row, or else the most. " +
  "Your square sends your opponent to the board in the same place.";

/**
 * Where the side to move may play, in a game that is not over.
 * @param {UltimatePosition} position
 */
function dueBoardsPhrase({ due }) {
  return due.length === 1 ? `the ${BOARD_PLACES[due[0]]} board` : "any open board";
}

/**
 * What a move would do to the opponent, such as "sends O to the centre board".
 * @param {Square} square
 * @param {Square[]} moves Those before it.
 */
export function consequencePhrase(square, moves) {
  const after = positionAfter([...moves, square]);
  if (after.due.length === 0) return "ends the game";
  const opponent = LETTERS[markOfPly(moves.length + 1)];
  const verb = after.due.length === 1 ? `sends ${opponent} to` : `lets ${opponent} play in`;
  return `${verb} ${dueBoardsPhrase(after)}`;
}

/**
 * @param {Square[]} moves
 * @param {NameOf} nameOf
 * @param {Mark} [me]
 */
export function lastMoveNote(moves, nameOf, me) {
  const position = positionAfter(moves);
  const played = lastMoveSentence(moves, nameOf);
  // A player's last move is confirmed a moment before the result comes.
  if (position.due.length === 0) return played;
  const side = markOfPly(moves.length);
  const whoPlays = side === me ? "Play" : `${LETTERS[side]} plays`;
  return `${played} ${whoPlays} in ${dueBoardsPhrase(position)}.`;
}

/**
 * @param {Square} square
 * @param {Square[]} moves
 */
export function wrongBoardNote(square, moves) {
  const position = positionAfter(moves);
  const which = position.boards[boardOf(square)] === 0 ? "another" : "a closed";
  return `${square} is in ${which} board. Play in ${dueBoardsPhrase(position)}.`;
}

/**
 * @param {Result} result
 * @param {NameOf} nameOf
 * @param {Square[]} moves
 */
export function ultimateResultExplanation(result, nameOf, moves) {
  const { winner, reason } = result;
  const position = positionAfter(moves);
  if (reason === "board_full") {
    return `Both won equally many boards, ${boardsWonBy(position, X)} each.`;
  }
  if (winner && reason === "three_in_a_row") return `${nameOf(winner)} won three boards in a row.`;
  if (winner && reason === "more_boards") {
    const score = `${boardsWonBy(position, winner)} to ${boardsWonBy(position, otherMark(winner))}`;
    return `${nameOf(winner)} won with more boards, ${score}.`;
  }
  return resultExplanation(result, nameOf);
}

/**
 * @param {Square[]} moves Up to the one that is spoken of.
 * @param {NameOf} nameOf
 */
export function stepSentence(moves, nameOf) {
  const board = boardOf(moves[moves.length - 1]);
  const isWon = positionAfter(moves).boards[board] === markOfPly(moves.length - 1);
  const gain = isWon ? ` That won the ${BOARD_PLACES[board]} board.` : "";
  return `Move ${moves.length}: ${lastMoveSentence(moves, nameOf)}${gain}`;
}

/** @param {ReviewStep[]} steps */
export function gameSummary(steps) {
  const position = positionAfter(steps.map((step) => step.square));
  const length = steps.length === 1 ? "1 move" : `${steps.length} moves`;
  return `Boards won in ${length}: X ${boardsWonBy(position, X)}, O ${boardsWonBy(position, O)}.`;
}
