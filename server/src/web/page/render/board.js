// Draws the board as a button for each square, and moves the focus between them by keyboard.

import { O, X, markOfPly, markOn } from "../notation.js";
import { LETTERS, SQUARE_REMARKS } from "../wording.js";
import { byId, element, markIcon, setDisabled } from "./dom.js";

/** @import { Square } from "../protocol.js" */
/** @import { BoardLayout, BoardView } from "./types.js" */

/** @type {BoardLayout | undefined} */
let layout;
/** @type {HTMLButtonElement[]} */
let buttons = [];
/** @type {BoardView | undefined} */
let shown;
/** The index of the button that the Tab key stops at. It starts in the centre. */
let cursor = 0;

const board = byId("board");
board.addEventListener("keydown", onKeyDown);

/**
 * Chooses the board that `drawBoard` draws from now on.
 * @param {BoardLayout} next
 */
export function useLayout(next) {
  if (next === layout) return;
  layout?.draw?.(undefined);
  layout = next;
  document.body.dataset.layout = next.name;
  buttons = next.squares.map(squareButton);
  board.replaceChildren(...next.arrange(buttons));
  moveCursor(Math.floor(buttons.length / 2));
}

/** @param {BoardView | undefined} view */
export function drawBoard(view) {
  shown = view;
  board.hidden = !view;
  board.dataset.markToPlace = `${view?.markToPlace ?? 0}`;
  board.classList.toggle("pulses", view?.pulses === true);
  for (const button of buttons) {
    drawSquare(button, view ?? { moves: [] });
  }
  layout?.draw?.(view);
}

export function focusBoard() {
  buttons[cursor].focus();
}

/**
 * It holds both marks, and the style sheet shows the right one.
 * @param {Square} square
 * @param {number} index
 */
function squareButton(square, index) {
  const button = element("button", { value: square }, markIcon(X), markIcon(O));
  button.addEventListener("click", (event) => {
    if (layout?.isMove(event, square)) shown?.choose?.(square);
  });
  button.addEventListener("focus", () => moveCursor(index));
  return button;
}

/**
 * @param {HTMLButtonElement} button
 * @param {BoardView} view
 */
function drawSquare(button, view) {
  const { moves, last, winning = [], blunder, better = [], delayed, markToPlace } = view;
  const square = button.value;
  const mark = markOn(square, moves);
  const isEmpty = mark === undefined;
  const isUnconfirmed = isEmpty && square === view.unconfirmed;
  const isBlunder = square === blunder;
  const isBetter = better.includes(square);

  button.dataset.mark = `${mark ?? 0}`;
  button.dataset.unconfirmed = `${isUnconfirmed ? markOfPly(moves.length) : 0}`;
  button.dataset.remark = remark(isBlunder, isBetter);
  button.setAttribute("aria-label", `${square}, ${isEmpty ? "empty" : LETTERS[mark]}`);
  setDisabled(button, !markToPlace || !isEmpty);
  button.classList.toggle("last", square === last);
  button.classList.toggle("blunder", isBlunder);
  button.classList.toggle("better", isBetter);
  button.classList.toggle("winning", winning.includes(square));
  button.classList.toggle("delayed", !isEmpty && mark === delayed);
}

/**
 * The word that the style sheet writes in the corner of a square.
 * @param {boolean} isBlunder
 * @param {boolean} isBetter
 */
function remark(isBlunder, isBetter) {
  if (isBlunder) return SQUARE_REMARKS.blunder;
  if (isBetter) return SQUARE_REMARKS.better;
  return "";
}

/**
 * The whole board is one stop of the Tab key.
 * @param {number} index
 */
function moveCursor(index) {
  cursor = index;
  for (const button of buttons) {
    button.tabIndex = -1;
  }
  buttons[cursor].tabIndex = 0;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (!shown?.choose || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = buttonForKey(event.key.toLowerCase());
  if (!target) return;
  event.preventDefault();
  target.focus();
}

/**
 * An arrow goes to the next square, a letter to its column, and a digit to its row.
 * @param {string} key
 */
function buttonForKey(key) {
  const size = Math.sqrt(buttons.length);
  const row = Math.floor(cursor / size);
  const column = cursor % size;
  if (key === "arrowup") return buttonAt(row - 1, column);
  if (key === "arrowdown") return buttonAt(row + 1, column);
  if (key === "arrowleft") return buttonAt(row, column - 1);
  if (key === "arrowright") return buttonAt(row, column + 1);

  const [letter, digit] = buttons[cursor].value;
  const names = [key.toUpperCase() + digit, letter + key];
  return buttons.find((button) => names.includes(button.value));
}

/**
 * A step past an edge comes in at the opposite one.
 * @param {number} row
 * @param {number} column
 */
function buttonAt(row, column) {
  const size = Math.sqrt(buttons.length);
  const wrappedRow = (row + size) % size;
  const wrappedColumn = (column + size) % size;
  return buttons[wrappedRow * size + wrappedColumn];
}
