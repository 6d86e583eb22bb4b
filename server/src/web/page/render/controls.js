// Draws the buttons of a screen's actions, and the choice of the house's level.

import { byId, element, onSingleClick, setDisabled, setText } from "./dom.js";

/** @import { Action, LevelsView } from "./types.js" */

const MOST_ACTIONS = 4;

/** @type {Action[]} */
let shownActions = [];
/** @type {LevelsView | undefined} */
let shownLevels;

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

/** @param {LevelsView | undefined} levels */
export function drawLevels(levels) {
  shownLevels = levels;
  const group = byId("levels");
  group.hidden = !levels;
  if (!levels) return;

  if (group.children.length === 0) group.append(...levels.names.map(levelRadio));
  for (const radio of group.querySelectorAll("input")) {
    radio.checked = radio.value === levels.chosen;
  }
}

/** @param {string} name */
function levelRadio(name) {
  const radio = element("input", { type: "radio", name: "level", value: name });
  radio.addEventListener("change", () => shownLevels?.choose(name));
  return element("label", {}, radio, name);
}
