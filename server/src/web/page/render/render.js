// Draws the view of the present screen, by handing each of its parts to the file that draws it.

import { drawBoard } from "./board.js";
import { drawActions, drawChoice } from "./controls.js";
import { moveFocus } from "./focus.js";
import { drawHosting } from "./hosting.js";
import { drawInviteLink, drawTips } from "./links.js";
import { hideLists } from "./lists.js";
import { drawPlayers } from "./players.js";
import { drawReview } from "./review.js";
import { drawStanding } from "./standing.js";
import { drawStatus } from "./status.js";

/** @import { View } from "./types.js" */

/** @typedef {{view(): View, drawOwnPart?(): void, close?(): void}} Drawn */

/** @type {Drawn} */
let screen = { view: () => shown };
/** @type {View} */
let shown = { title: "" };

/**
 * Chooses the screen that `redraw` draws from now on.
 * @param {Drawn} next
 */
export function setScreen(next) {
  screen.close?.();
  screen = next;
  hideLists();
}

export function redraw() {
  const previous = shown;
  shown = screen.view();

  drawStatus(shown);
  drawChoice("variants", shown.variantChoice);
  drawChoice("choice", shown.choice);
  drawBoard(shown.board);
  drawActions(shown.actions);
  drawReview(shown.review);
  drawStanding(shown.standing);
  drawHosting(shown.hosting);
  // These are left alone while they are the same, so that they keep the focus and selected text.
  if (differ(shown.players, previous.players)) drawPlayers(shown.players);
  if (differ(shown.inviteLink, previous.inviteLink)) drawInviteLink(shown.inviteLink);
  if (differ(shown.tips, previous.tips)) drawTips(shown.tips);
  screen.drawOwnPart?.();

  moveFocus(previous, shown);
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
function differ(one, other) {
  return JSON.stringify(one) !== JSON.stringify(other);
}
