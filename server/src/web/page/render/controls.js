// Draws the buttons of a screen's actions, and its choice of a level or a clock.

import { byId, element, onSingleClick, setDisabled, setText } from "./dom.js";

/** @import { Action, ChoiceView } from "./types.js" */

const MOST_ACTIONS = 5;

/** @type {Action[]} */
let shownActions = [];
/** @type {ChoiceView | undefined} */
let shownChoice;

// The buttons are made once, so that the focus survives a change of view.
const actionButtons = Array.from({ length: MOST_ACTIONS }, (_, index) => actionButton(index));
byId("actions").append(...actionButtons);

/** @param {Action[]} actions */
export function drawActions(actions = []) {
  shownActions = actions;
  for (const [index, button] of actionButtons.entries()) {
    const action = actions.at(index);
    button.hidden = !action;
    button.classList.toggle("primary", action?.primary === true);
    setDisabled(button, !action?.run);
    setText(button, action?.label ?? "");
  }
}

export function focusFirstAction() {
  actionButtons[0].focus();
}

/** @param {number} index */
function actionButton(index) {
  const button = element("button", {});
  onSingleClick(button, () => shownActions.at(index)?.run?.());
  return button;
}

/** @param {ChoiceView | undefined} choice */
export function drawChoice(choice) {
  shownChoice = choice;
  const group = byId("choice");
  group.hidden = !choice;
  if (!choice) return;

  if (group.getAttribute("aria-label") !== choice.label) {
    group.setAttribute("aria-label", choice.label);
    group.replaceChildren(...choice.options.map(radioButton));
  }
  for (const [index, radio] of group.querySelectorAll("input").entries()) {
    radio.checked = choice.options[index].isChosen;
  }
}

/**
 * @param {{label: string}} option
 * @param {number} index
 */
function radioButton({ label }, index) {
  const radio = element("input", { type: "radio", name: "choice" });
  radio.addEventListener("change", () => shownChoice?.options[index].choose());
  return element("label", {}, radio, label);
}
