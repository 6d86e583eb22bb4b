// Which variant is shown, and the first screen's choice of one, which the browser remembers.

import { addressWith, queryValue, redirect, variantName } from "../address.js";
import { browserStorage } from "../storage.js";
import { loadVariant } from "../variants/loading.js";

/** @import { VariantName } from "../protocol.js" */
/** @import { ChoiceView } from "../render/types.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Variant } from "../variants/types.js" */

/** @type {{label: string, name: VariantName}[]} */
const VARIANTS = [
  { label: "Classic", name: undefined },
  { label: "Ultimate", name: "ultimate" },
];

/**
 * The variant for the screen of the session's activity.
 * @param {Session} session
 * @param {VariantName} previous It stays until the server has named another.
 */
export function shownVariant({ activity, following }, previous) {
  if (activity.kind === "idle") return previous;
  if (activity.kind === "overview") {
    return following?.tournament ? variantName(following.tournament.variant) : previous;
  }
  const isKnown = activity.kind === "seeking" || activity.game.isLoaded;
  return isKnown ? activity.state.variant : (activity.state.variant ?? previous);
}

/** The variant for the first screen, or for a player's. */
export function variantOfAddress() {
  const named = queryValue("variant");
  if (named || queryValue("player")) return variantName(named);
  return variantName(browserStorage.load("variant"));
}

/**
 * The first screen will offer it from now on.
 * @param {VariantName} name
 */
export function rememberVariant(name) {
  browserStorage.save("variant", name ?? "");
}

/**
 * @param {Variant} shown
 * @returns {ChoiceView}
 */
export function variantChoice(shown) {
  const options = VARIANTS.map(({ label, name }) => ({
    label,
    isChosen: name === shown.name,
    choose: () => chooseVariant(name),
  }));
  return { label: "Which game", options };
}

/** @param {VariantName} name */
async function chooseVariant(name) {
  rememberVariant(name);
  // The screen stays meanwhile, so that the choice keeps the focus. The next one tells of a failure.
  await Promise.allSettled([loadVariant(name)]);
  redirect(addressWith({}));
}
