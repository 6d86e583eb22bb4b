// The choice of the computer's level, which the browser remembers.

import { redraw } from "../render/render.js";
import { browserStorage } from "../storage.js";
import { LEVELS } from "../wording.js";

/** @import { ChoiceView } from "../render/types.js" */

const DEFAULT_LEVEL = "careful";

export function chosenLevel() {
  const level = browserStorage.load("level");
  return level && LEVELS.has(level) ? level : DEFAULT_LEVEL;
}

/** @returns {ChoiceView} */
export function levelChoice() {
  const options = Array.from(LEVELS, ([level, { label }]) => ({
    label,
    isChosen: level === chosenLevel(),
    choose: () => chooseLevel(level),
  }));
  return { label: "How well the computer plays", options };
}

/** @param {string} level */
function chooseLevel(level) {
  browserStorage.save("level", level);
  redraw();
}
