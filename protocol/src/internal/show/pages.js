// What does not fit on a slide is paged, and the pages turn by themselves.

/** @import { Place } from "./types.js" */

export const TICKS_FOR_A_PAGE = 10;

/** @param {Place} place */
export function pageTurns({ ticks }) {
  return Math.floor(ticks / TICKS_FOR_A_PAGE);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 */
export function inPages(items, size) {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, page) => items.slice(page * size, (page + 1) * size));
}

/**
 * The page after so many `turns`. The first follows the last.
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @param {number} turns
 */
export function pageAt(items, size, turns) {
  const pages = inPages(items, size);
  if (pages.length <= 1) return { items, label: "" };
  const number = turns % pages.length;
  return { items: pages[number], label: `Page ${number + 1} of ${pages.length}` };
}
