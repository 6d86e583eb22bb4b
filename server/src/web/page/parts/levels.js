// The choice of the house's level, which the browser remembers.

import { redraw } from "../render/render.js";
import { load, save } from "../storage.js";

/** @import { LevelsView } from "../render/types.js" */

/** How each level plays, from the weakest to the strongest. */
export const LEVELS = new Map([
  ["first", "takes the first empty square"],
  ["random", "plays anywhere"],
  ["careful", "wins and blocks, but can be trapped"],
  ["perfect", "never loses"],
  ["cunning", "never loses, and sets traps"],
]);

const DEFAULT_LEVEL = "careful";

export function chosenLevel() {
  const level = load("level");
  return level && LEVELS.has(level) ? level : DEFAULT_LEVEL;
}

/** @returns {LevelsView} */
export function levelsView() {
  return { names: [...LEVELS.keys()], chosen: chosenLevel(), choose: chooseLevel };
}

/** @param {string} level */
function chooseLevel(level) {
  save("level", level);
  redraw();
}
