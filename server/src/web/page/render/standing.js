// Draws a player's rating, rank and record.

import { byId, setText } from "./dom.js";

/** @import { StandingView } from "./types.js" */

/** @param {StandingView | undefined} view */
export function drawStanding(view) {
  byId("standing").hidden = !view;
  for (const [field, text] of Object.entries(view ?? {})) {
    setText(byId(`standing-${field}`), text);
  }
}
