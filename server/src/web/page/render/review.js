// Draws the review of a finished game, and steps through it by buttons and arrow keys.

import { isBlunder, stepLabel } from "../wording.js";
import { byId, element, setDisabled, setText } from "./dom.js";

/** @import { ReviewView } from "./types.js" */

/** @type {ReviewView | undefined} */
let shown;

/**
 * The buttons are kept, so that the focus survives each step.
 * @type {HTMLButtonElement[]}
 */
const stepButtons = [];

byId("back").addEventListener("click", () => stepBy(-1));
byId("forward").addEventListener("click", () => stepBy(1));
addEventListener("keydown", onKeyDown);

/** @param {ReviewView | undefined} view */
export function drawReview(view) {
  const hasMoved = view?.moveCount !== shown?.moveCount;
  shown = view;
  byId("review").hidden = !view;
  if (!view) return;

  setText(byId("verdict"), view.verdict);
  setDisabled(byId("back"), view.moveCount === 0);
  setDisabled(byId("forward"), view.moveCount === view.steps.length);
  while (stepButtons.length < view.steps.length) addStepButton();
  const current = stepButtons[Math.max(view.moveCount - 1, 0)];
  for (const [index, button] of stepButtons.entries()) {
    const step = view.steps[index];
    button.hidden = !step;
    if (!step) continue;
    setText(button, step.square);
    button.dataset.mark = `${step.mark}`;
    button.classList.toggle("blunder", isBlunder(step));
    button.setAttribute("aria-label", stepLabel(step, index + 1));
    button.setAttribute("aria-current", `${index + 1 === view.moveCount}`);
    // A game can have 81 moves, which are too many stops for the Tab key.
    button.tabIndex = button === current ? 0 : -1;
  }
  const row = byId("steps");
  if (hasMoved) row.scrollLeft = current.offsetLeft - (row.clientWidth - current.offsetWidth) / 2;
}

function addStepButton() {
  const moveCount = stepButtons.length + 1;
  const button = element("button", { onclick: () => shown?.goTo(moveCount) });
  stepButtons.push(button);
  byId("steps").append(button);
}

export function scrollToReview() {
  byId("review").scrollIntoView({ block: "nearest" });
}

/** @param {number} moves */
function stepBy(moves) {
  shown?.goTo(shown.moveCount + moves);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (event.altKey || event.metaKey || event.target instanceof HTMLInputElement) return;
  if (event.key === "ArrowLeft") stepBy(-1);
  if (event.key === "ArrowRight") stepBy(1);
}
