// Draws the view of the present screen, by handing each of its parts to the file that draws it.

import { drawBoard } from "./board.js";
import { drawActions, drawLevels } from "./controls.js";
import { moveFocus } from "./focus.js";
import { drawInviteLink, drawTips } from "./links.js";
import { hideLists } from "./lists.js";
import { drawPlayers } from "./players.js";
import { drawReview } from "./review.js";
import { drawStatus } from "./status.js";

/** @import { View } from "./types.js" */

/** @type {{view(): View}} */
let screen;
/** @type {View} */
let shown = { title: "" };

/**
 * Chooses the screen that `redraw` draws from now on.
 * @param {{view(): View}} next
 */
export function setScreen(next) {
  screen = next;
  hideLists();
}

export function redraw() {
  const previous = shown;
  shown = screen.view();

  drawStatus(shown);
  drawLevels(shown.levels);
  drawPlayers(shown.players);
  drawBoard(shown.board);
  drawActions(shown.actions);
  drawReview(shown.review);
  // These are left alone while they are the same, so that selected text stays selected.
  if (shown.inviteLink !== previous.inviteLink) drawInviteLink(shown.inviteLink);
  if (JSON.stringify(shown.tips) !== JSON.stringify(previous.tips)) drawTips(shown.tips);

  moveFocus(previous, shown);
}
