// Nine buttons. What is on them, and which of them won, is for the server to say.

import { byId, icon, make } from "./dom.js";
import { LETTERS } from "./words.js";

export const SQUARES = ["A3", "B3", "C3", "A2", "B2", "C2", "A1", "B1", "C1"];

/** @type {BoardView} */
let shown = {};
let cursor = 4;

const root = byId("board");
const buttons = SQUARES.map((square, index) => {
  const button = make("button", { value: square }, icon(1), icon(2));
  button.onclick = (event) => {
    if (event.detail < 2) shown.choose?.(square);
  };
  button.onfocus = () => point(index);
  return button;
});
root.append(...buttons);
point(cursor);

/**
 * The board is one stop of the Tab key.
 * @param {number} index
 */
function point(index) {
  cursor = index;
  buttons.forEach((button, each) => (button.tabIndex = each === index ? 0 : -1));
}

export const focusBoard = () => buttons[cursor].focus();

root.onkeydown = (event) => {
  if (!shown.choose || event.ctrlKey || event.metaKey || event.altKey) return;
  const [row, column] = [Math.floor(cursor / 3), cursor % 3];
  /** @type {Record<string, number[]>} */
  const targets = {
    arrowup: [row + 2, column],
    arrowdown: [row + 1, column],
    arrowleft: [row, column + 2],
    arrowright: [row, column + 1],
    a: [row, 0], b: [row, 1], c: [row, 2],
    3: [0, column], 2: [1, column], 1: [2, column],
  };
  const target = targets[event.key.toLowerCase()];
  if (!target) return;
  event.preventDefault();
  buttons[(target[0] % 3) * 3 + (target[1] % 3)].focus();
};

/** @param {BoardView} view */
export function drawBoard(view) {
  shown = view;
  root.dataset.turn = `${view.turn ?? 0}`;
  root.classList.toggle("idle", !!view.idle);
  const cells = view.board?.flat();
  buttons.forEach((button, index) => {
    const square = SQUARES[index];
    const mark = cells?.[index] || (view.pending?.square === square ? view.pending.mark : 0);
    button.dataset.mark = `${mark}`;
    button.setAttribute("aria-label", `${square}, ${LETTERS[mark]}`);
    button.setAttribute("aria-disabled", `${!view.turn || mark > 0}`);
    button.classList.toggle("last", square === view.last);
    button.classList.toggle("blunder", square === view.last && !!view.better?.length);
    button.classList.toggle("better", !!view.better?.includes(square));
    button.classList.toggle("winning", !!view.winning?.includes(square));
    button.classList.toggle("paced", mark === view.paced);
  });
}
