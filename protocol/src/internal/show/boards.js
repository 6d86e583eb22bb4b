// Draws a board of either variant, to be looked at and not played on.

import { make } from "./elements.js";
import { ULTIMATE_SQUARES, boardLabel, boardOf, positionAfter } from "./ultimate.js";

/** @import { ShownBoard } from "./types.js" */

/** @param {ShownBoard} board */
export function boardElement({ variant, moves, line }) {
  const board = variant === "ultimate" ? ultimateBoard(moves) : classicBoard(moves, line);
  board.setAttribute("role", "img");
  return board;
}

/**
 * @param {number[]} moves
 * @param {number[]} line
 */
function classicBoard(moves, line) {
  const squares = markedSquares(9, moves);
  for (const square of line) {
    squares[square].classList.add("is-winning");
  }
  const board = make("span", "show-board", ...squares);
  board.setAttribute("aria-label", squares.map((one) => one.dataset.side ?? "empty").join(", "));
  return board;
}

/** @param {number[]} moves */
function ultimateBoard(moves) {
  const position = positionAfter(moves.map((square) => ULTIMATE_SQUARES[square]));
  const smallBoards = position.boards.map((owner, index) => {
    const smallBoard = make("span", "show-small-board");
    if (owner === 1 || owner === 2) smallBoard.dataset.side = owner === 1 ? "X" : "O";
    smallBoard.classList.toggle("is-closed", owner !== 0);
    smallBoard.classList.toggle("is-due", position.due.length === 1 && position.due[0] === index);
    smallBoard.classList.toggle("is-winning", position.line.includes(index));
    return smallBoard;
  });
  for (const [index, square] of markedSquares(ULTIMATE_SQUARES.length, moves).entries()) {
    smallBoards[boardOf(ULTIMATE_SQUARES[index])].append(square);
  }
  const board = make("span", "show-board is-ultimate", ...smallBoards);
  const labels = smallBoards.map((_, index) => boardLabel(position, index));
  board.setAttribute("aria-label", labels.join("; "));
  return board;
}

/**
 * @param {number} count
 * @param {number[]} moves
 */
function markedSquares(count, moves) {
  const squares = Array.from({ length: count }, () => make("span", ""));
  for (const [ply, square] of moves.entries()) {
    squares[square].dataset.side = ply % 2 === 0 ? "X" : "O";
    squares[square].classList.toggle("is-last", ply === moves.length - 1);
  }
  return squares;
}
