// Draws what stands above every screen: the button with the visitor's name, one line of news, and
// a reminder.

import { byId, setText } from "./dom.js";

/** @import { ReminderView } from "./types.js" */

const NOTICE_MS = 4000;
const LONG_NOTICE_MS = 12_000;

let timer = 0;

/**
 * @param {string} name
 * @param {() => void} onClick
 */
export function drawNameButton(name, onClick) {
  const button = byId("name-button");
  setText(button, name);
  button.onclick = onClick;
}

/** @param {ReminderView | undefined} reminder */
export function drawReminder(reminder) {
  byId("reminder").hidden = !reminder;
  setText(byId("reminder-text"), reminder?.text ?? "");
  setText(byId("reminder-button"), reminder?.label ?? "");
  byId("reminder-button").onclick = () => reminder?.run();
  byId("ignore-reminder").hidden = !reminder?.ignore;
  byId("ignore-reminder").onclick = () => reminder?.ignore?.();
}

/**
 * Shows `text` for a few seconds.
 * @param {string} text
 */
export function showNotice(text) {
  showLastingNotice(text);
  timer = setTimeout(hideNotice, NOTICE_MS);
}

/**
 * Shows `text` for long enough to be read by somebody who did not expect it.
 * @param {string} text
 */
export function showLongNotice(text) {
  showLastingNotice(text);
  timer = setTimeout(hideNotice, LONG_NOTICE_MS);
}

/**
 * Shows `text` until it is hidden, or another notice takes its place.
 * @param {string} text
 */
export function showLastingNotice(text) {
  clearTimeout(timer);
  setText(byId("notice"), text);
}

export function hideNotice() {
  clearTimeout(timer);
  setText(byId("notice"), "");
}
