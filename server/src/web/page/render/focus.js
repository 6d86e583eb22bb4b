// Moves the focus for a visitor who plays by keyboard.

import { focusBoard } from "./board.js";
import { focusFirstAction } from "./controls.js";
import { byId } from "./dom.js";

/** @import { View } from "./types.js" */

/** Whether the visitor's last input was a key, and not a click or a touch. */
let usesKeyboard = false;

addEventListener("pointerdown", () => {
  usesKeyboard = false;
});
addEventListener("keydown", (event) => {
  usesKeyboard = true;
  // Held down, Enter would go on to press whatever gets the focus next.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});

/**
 * The focus follows the game: to the board when it starts, and to the result when it ends. The
 * result is no button, so that one Enter too many starts no rematch.
 * @param {View} previous
 * @param {View} next
 */
export function moveFocus(previous, next) {
  if (!usesKeyboard || document.querySelector("dialog[open]")) return;
  const wasPlaying = showsOwnRunningGame(previous);
  const isPlaying = showsOwnRunningGame(next);
  if (isPlaying && !wasPlaying) {
    focusBoard();
  } else if (next.inviteLink && !previous.inviteLink) {
    focusFirstAction();
  } else if ((wasPlaying && !isPlaying) || document.activeElement?.closest("[hidden]")) {
    byId("title").focus({ preventScroll: true });
  }
}

/** @param {View} view */
function showsOwnRunningGame({ players, board }) {
  return players !== undefined && board?.choose !== undefined;
}
