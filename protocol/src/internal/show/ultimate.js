// The rules of Ultimate, as far as they are needed to draw a game. The referee has judged its moves.

/** @import { UltimatePosition } from "./types.js" */

/** The names of the 81 squares, in reading order. */
export const ULTIMATE_SQUARES = [..."987654321"].flatMap((row) =>
  [..."ABCDEFGHI"].map((column) => column + row),
);

/** The small boards, and the squares within one, are counted in this order from 0. */
export const BOARD_PLACES = [
  "top left",
  "top middle",
  "top right",
  "middle left",
  "centre",
  "middle right",
  "bottom left",
  "bottom middle",
  "bottom right",
];

const THREES_IN_A_ROW = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];

const OPEN_BOARD = 0;
const DRAWN_BOARD = 3;
const BOARD_STATES = ["open", "won by X", "won by O", "drawn"];

/**
 * The small board that a square is in.
 * @param {string} square
 */
export function boardOf(square) {
  const { row, column } = rowAndColumn(square);
  return 3 * Math.floor(row / 3) + Math.floor(column / 3);
}

/**
 * A square's place in its small board, which is also the board that it sends the opponent to.
 * @param {string} square
 */
function placeOf(square) {
  const { row, column } = rowAndColumn(square);
  return 3 * (row % 3) + (column % 3);
}

/**
 * @param {string[]} moves
 * @returns {UltimatePosition}
 */
export function positionAfter(moves) {
  const marks = BOARD_PLACES.map(() => Array(9).fill(0));
  for (const [ply, square] of moves.entries()) {
    marks[boardOf(square)][placeOf(square)] = ply % 2 === 0 ? 1 : 2;
  }
  const boards = marks.map(stateOfBoard);
  const line = placesInARow(boards);
  if (line.length > 0) return { boards, line, due: [] };

  const open = [...boards.keys()].filter((board) => boards[board] === OPEN_BOARD);
  const last = moves.at(-1);
  const isSentToOpenBoard = last !== undefined && open.includes(placeOf(last));
  return { boards, line, due: isSentToOpenBoard ? [placeOf(last)] : open };
}

/**
 * @param {UltimatePosition} position
 * @param {number} mark
 */
export function boardsWonBy({ boards }, mark) {
  return boards.filter((owner) => owner === mark).length;
}

/**
 * What a screen reader says of a small board, such as "top left board, won by X".
 * @param {UltimatePosition} position
 * @param {number} board
 */
export function boardLabel({ boards }, board) {
  return `${BOARD_PLACES[board]} board, ${BOARD_STATES[boards[board]]}`;
}

/** @param {string} square */
function rowAndColumn(square) {
  return { row: 9 - Number(square[1]), column: "ABCDEFGHI".indexOf(square[0]) };
}

/** @param {number[]} marks Those of one small board. */
function stateOfBoard(marks) {
  const [place] = placesInARow(marks);
  if (place !== undefined) return marks[place];
  return marks.includes(0) ? OPEN_BOARD : DRAWN_BOARD;
}

/** @param {number[]} owners Of nine squares, or of the nine boards. */
function placesInARow(owners) {
  const isLineOf = (/** @type {number[]} */ line, /** @type {number} */ mark) =>
    line.every((place) => owners[place] === mark);
  return THREES_IN_A_ROW.filter((line) => isLineOf(line, 1) || isLineOf(line, 2)).flat();
}
