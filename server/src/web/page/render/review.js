// Draws the review of a finished game, and steps through it by buttons and arrow keys.

import { SQUARES } from "../notation.js";
import { isBlunder, stepLabel } from "../wording.js";
import { byId, element, setDisabled, setText } from "./dom.js";

/** @import { ReviewView } from "./types.js" */

/** @type {ReviewView | undefined} */
let shown;

// The buttons are made once, so that the focus survives each step.
const stepButtons = SQUARES.map((_, index) =>
  element("button", { onclick: () => shown?.goTo(index + 1) }),
);
byId("steps").append(...stepButtons);
byId("back").addEventListener("click", () => stepBy(-1));
byId("forward").addEventListener("click", () => stepBy(1));
addEventListener("keydown", onKeyDown);

/** @param {ReviewView | undefined} view */
export function drawReview(view) {
  shown = view;
  byId("review").hidden = !view;
  if (!view) return;

  setText(byId("verdict"), view.verdict);
  setDisabled(byId("back"), view.moveCount === 0);
  setDisabled(byId("forward"), view.moveCount === view.steps.length);
  for (const [index, button] of stepButtons.entries()) {
    const step = view.steps[index];
    button.hidden = !step;
    if (!step) continue;
    setText(button, step.square);
    button.dataset.mark = `${step.mark}`;
    button.classList.toggle("blunder", isBlunder(step));
    button.setAttribute("aria-label", stepLabel(step, index + 1));
    button.setAttribute("aria-current", `${index + 1 === view.moveCount}`);
  }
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
