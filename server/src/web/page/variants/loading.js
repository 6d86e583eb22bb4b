// Finds a variant by its name. Ultimate's files are fetched when they are first needed.

import { CLASSIC } from "./classic.js";

/** @import { VariantName } from "../protocol.js" */
/** @import { Variant } from "./types.js" */

/** @type {Variant | undefined} */
let ultimate;

/** @param {VariantName} name */
export function loadedVariant(name) {
  return name ? ultimate : CLASSIC;
}

/** @param {VariantName} name */
export async function loadVariant(name) {
  if (!name) return CLASSIC;
  ultimate = (await import("./ultimate.js")).ULTIMATE;
  return ultimate;
}
