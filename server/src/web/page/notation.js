// Marks and squares, as the protocol writes them.

/** @import { Board, Mark, Square } from "./protocol.js" */

export const X = 1;
export const O = 2;

/** In reading order, as a board lists them. */
export const SQUARES = ["A3", "B3", "C3", "A2", "B2", "C2", "A1", "B1", "C1"];

/**
 * @param {Mark} mark
 * @returns {Mark}
 */
export function otherMark(mark) {
  return mark === X ? O : X;
}

/**
 * The side that makes a move.
 * @param {number} ply How many moves came before it.
 * @returns {Mark}
 */
export function markOfPly(ply) {
  return ply % 2 === 0 ? X : O;
}

/**
 * @param {Square} square
 * @param {Square[]} moves
 * @returns {Mark | undefined}
 */
export function markOn(square, moves) {
  const ply = moves.indexOf(square);
  return ply < 0 ? undefined : markOfPly(ply);
}

/**
 * @param {Board} board
 * @returns {Square[]}
 */
export function takenSquares(board) {
  const cells = board.flat();
  return SQUARES.filter((_, index) => cells[index] !== 0);
}
