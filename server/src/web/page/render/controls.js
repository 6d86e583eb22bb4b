// Draws the buttons of a screen's actions, and its choices of a variant, a level or a clock.

import { byId, element, onSingleClick, setDisabled, setText } from "./dom.js";

/** @import { Action, ChoiceView } from "./types.js" */

const MOST_ACTIONS = 5;

/** @type {Action[]} */
let shownActions = [];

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

/**
 * @param {"variants" | "choice"} id
 * @param {ChoiceView | undefined} choice
 */
export function drawChoice(id, choice) {
  const group = byId(id);
  group.hidden = !choice;
  if (!choice) return;

  const labels = choice.options.map((option) => option.label);
  if (group.textContent !== labels.join("")) {
    const radio = () => element("input", { type: "radio", name: id });
    group.setAttribute("aria-label", choice.label);
    group.replaceChildren(...labels.map((label) => element("label", {}, radio(), label)));
  }
  for (const [index, radio] of group.querySelectorAll("input").entries()) {
    radio.checked = choice.options[index].isChosen;
    radio.onchange = choice.options[index].choose;
  }
}
