// Moves the focus for a visitor who plays by keyboard.

import { focusBoard } from "./board.js";
import { focusFirstAction } from "./controls.js";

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
 * The focus follows the game: to the board when it starts, and to the rematch when it ends.
 * @param {View} previous
 * @param {View} next
 */
export function moveFocus(previous, next) {
  if (!usesKeyboard) return;
  const wasPlaying = showsOwnRunningGame(previous);
  const isPlaying = showsOwnRunningGame(next);
  if (isPlaying && !wasPlaying) focusBoard();
  if (wasPlaying && !isPlaying) focusFirstAction();
}

/** @param {View} view */
function showsOwnRunningGame({ players, board }) {
  return players !== undefined && board?.choose !== undefined;
}
