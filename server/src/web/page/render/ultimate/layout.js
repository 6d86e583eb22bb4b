// Draws Ultimate's nine small boards: who owns each, which are due, and where a move would lead.

import { O, X, markOfPly } from "../../notation.js";
import { ULTIMATE_SQUARES, boardLabel, boardOf, positionAfter } from "../../show/ultimate.js";
import { RULES, consequencePhrase } from "../../variants/ultimate-wording.js";
import { byId, element, markIcon, setDisabled, setText } from "../dom.js";
import { Preview } from "./preview.js";

/** @import { Square } from "../../protocol.js" */
/** @import { UltimatePosition } from "../../show/types.js" */
/** @import { BoardLayout, BoardView } from "../types.js" */

/** @type {BoardView | undefined} */
let shown;
/** @type {HTMLButtonElement[]} */
let buttons = [];
/** @type {HTMLElement[]} */
let smallBoards = [];
/** Whether the visitor has pressed no key on the board since the last move. */
let isNewTurn = true;

const preview = new Preview(() => draw(shown));

/** @type {BoardLayout} */
export const ULTIMATE_LAYOUT = {
  name: "ultimate",
  squares: ULTIMATE_SQUARES,
  arrange,
  isMove: (click, square) => preview.isMove(click, square, playableSquares().includes(square)),
  draw,
};

/** @param {HTMLButtonElement[]} squareButtons */
function arrange(squareButtons) {
  buttons = squareButtons;
  for (const button of buttons) {
    const [column, row] = button.value;
    // The style sheet writes these beside the squares of the edge.
    if (column === "A") button.dataset.row = row;
    if (row === "1") button.dataset.column = column;
    button.addEventListener("keydown", onKeyDown);
    preview.listenTo(button);
  }
  smallBoards = Array.from({ length: 9 }, (_, board) => {
    const own = buttons.filter((button) => boardOf(button.value) === board);
    const properties = { className: "small-board", role: "group" };
    return element("div", properties, ...own, markIcon(X), markIcon(O));
  });
  return smallBoards;
}

/** @param {BoardView | undefined} view */
function draw(view) {
  if (view?.moves.length !== shown?.moves.length || view?.markToPlace !== shown?.markToPlace) {
    isNewTurn = true;
    preview.forgetTap();
  }
  shown = view;
  if (!view) {
    setText(byId("caption"), "");
    return;
  }
  const playable = playableSquares();
  const previewed = playable.find((square) => square === preview.square);
  const position = positionAfter(view.moves);
  drawSquares(view, playable, previewed);
  drawSmallBoards(view, position, previewed);
  drawCaption(view, previewed);
}

function playableSquares() {
  if (!shown?.markToPlace) return [];
  const { moves } = shown;
  const { due } = positionAfter(moves);
  return ULTIMATE_SQUARES.filter(
    (square) => due.includes(boardOf(square)) && !moves.includes(square),
  );
}

/**
 * @param {BoardView} view
 * @param {Square[]} playable
 * @param {Square | undefined} previewed
 */
function drawSquares({ moves, last }, playable, previewed) {
  for (const button of buttons) {
    const square = button.value;
    const isPlayable = playable.includes(square);
    setDisabled(button, !isPlayable);
    button.classList.toggle("previewed", square === previewed);
    // The label stays short, and a screen reader adds this after it.
    const remark = square === last ? "last move" : "";
    button.setAttribute("aria-description", isPlayable ? consequencePhrase(square, moves) : remark);
  }
}

/**
 * @param {BoardView} view
 * @param {UltimatePosition} position
 * @param {Square | undefined} previewed
 */
function drawSmallBoards({ moves, isOver, pulses }, position, previewed) {
  const due = isOver || pulses ? [] : position.due;
  const next = previewed ? positionAfter([...moves, previewed]).due : [];
  for (const [board, smallBoard] of smallBoards.entries()) {
    const isDue = due.includes(board);
    smallBoard.dataset.owner = `${position.boards[board]}`;
    smallBoard.dataset.due = `${isDue ? markOfPly(moves.length) : 0}`;
    smallBoard.classList.toggle("next", next.includes(board));
    smallBoard.classList.toggle("in-line", position.line.includes(board));
    const label = boardLabel(position, board);
    smallBoard.setAttribute("aria-label", isDue ? `${label}, to be played in` : label);
  }
}

/**
 * @param {BoardView} view
 * @param {Square | undefined} previewed
 */
function drawCaption(view, previewed) {
  const caption = byId("caption");
  // A square that has the focus says the same by itself.
  caption.setAttribute("aria-live", preview.isTapped ? "polite" : "off");
  caption.classList.toggle("previews", previewed !== undefined);
  if (previewed) {
    const advice = preview.isTapped ? " Tap it again to play it." : "";
    setText(caption, `${previewed} ${consequencePhrase(previewed, view.moves)}.${advice}`);
  } else {
    setText(caption, view.isReviewed ? "" : RULES);
  }
}

/**
 * The first arrow of a turn goes to where one may play. The focus does not go there by itself, or
 * one Enter too many would be a move.
 * @param {KeyboardEvent} event
 */
function onKeyDown(event) {
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (isShortcut || ["Shift", "Tab"].includes(event.key)) return;

  const playable = playableSquares();
  const isFirstKey = isNewTurn;
  isNewTurn = false;
  const isArrow = event.key.startsWith("Arrow");
  const { value } = /** @type {HTMLButtonElement} */ (event.currentTarget);
  if (!isFirstKey || !isArrow || playable.length === 0 || playable.includes(value)) return;

  event.preventDefault();
  event.stopPropagation();
  const middle = playable[Math.floor(playable.length / 2)];
  buttons[ULTIMATE_SQUARES.indexOf(middle)].focus();
}
