// Draws what stands above every screen: the button with the visitor's name, and one line of news.

import { byId, setText } from "./dom.js";

const NOTICE_MS = 5000;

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

/**
 * Shows `text` for a few seconds.
 * @param {string} text
 */
export function showNotice(text) {
  showLastingNotice(text);
  timer = setTimeout(hideNotice, NOTICE_MS);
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
