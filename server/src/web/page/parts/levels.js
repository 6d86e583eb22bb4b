// The choice of the computer's level, which the browser remembers for each variant.

import { redraw } from "../render/render.js";
import { browserStorage } from "../storage.js";

/** @import { ChoiceView } from "../render/types.js" */
/** @import { Variant } from "../variants/types.js" */

/** @param {Variant} variant */
export function chosenLevel(variant) {
  const level = browserStorage.load(storageKey(variant));
  return level && variant.levels.has(level) ? level : variant.defaultLevel;
}

/**
 * @param {Variant} variant
 * @returns {ChoiceView}
 */
export function levelChoice(variant) {
  const options = Array.from(variant.levels, ([level, { label }]) => ({
    label,
    isChosen: level === chosenLevel(variant),
    choose: () => chooseLevel(variant, level),
  }));
  return { label: "How well the computer plays", options };
}

/**
 * @param {Variant} variant
 * @param {string} level
 */
function chooseLevel(variant, level) {
  browserStorage.save(storageKey(variant), level);
  redraw();
}

/** @param {Variant} variant */
function storageKey({ name }) {
  return name ? `${name}.level` : "level";
}
