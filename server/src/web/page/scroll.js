// Keeps how far each entry of the history was scrolled. The browser cannot, since the lists come
// after it has tried.

import { loadPlace, savePlace } from "./address.js";

const SAVE_AFTER_MS = 400;

/**
 * Where to scroll to, until the screen is long enough or the visitor acts.
 * @type {number | undefined}
 */
let target;
let saveTimer = 0;

export function startKeepingScroll() {
  history.scrollRestoration = "manual";
  new ResizeObserver(approachTarget).observe(document.body);
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, forgetTarget, { passive: true });
  }
  addEventListener("scroll", () => {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(save, SAVE_AFTER_MS);
  });
  addEventListener("pagehide", save);
}

/** Scrolls to where the present entry was left, which for a new one is the top. */
export function restoreScroll() {
  target = loadPlace().scroll ?? 0;
  approachTarget();
}

function approachTarget() {
  if (target === undefined) return;
  scrollTo(0, target);
  if (Math.abs(scrollY - target) < 1) forgetTarget();
}

function forgetTarget() {
  target = undefined;
}

function save() {
  if (target === undefined) savePlace({ scroll: scrollY });
}
