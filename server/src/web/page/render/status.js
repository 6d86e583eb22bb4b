// Draws the title, the note below it and the clock.

import { byId, setText } from "./dom.js";

/** @import { View } from "./types.js" */

const CLOCK_TICK_MS = 200;
const URGENT_SECONDS = 20;

/** @type {number | undefined} */
let shownDeadline;

setInterval(drawClock, CLOCK_TICK_MS);

/** @param {View} view */
export function drawStatus({ title, note, accent, isGoodNews, deadline }) {
  document.title = `${title} · tic-tac-toe`;
  setText(byId("title"), title);
  setText(byId("note"), note ?? "");
  byId("title").dataset.mark = `${accent ?? 0}`;
  byId("title").classList.toggle("good", isGoodNews === true);
  byId("clock").dataset.mark = `${accent ?? 0}`;
  shownDeadline = deadline;
  drawClock();
}

function drawClock() {
  const clock = byId("clock");
  clock.hidden = shownDeadline === undefined;
  if (shownDeadline === undefined) return;

  const secondsLeft = Math.max(0, Math.ceil((shownDeadline - Date.now()) / 1000));
  const minutes = Math.floor(secondsLeft / 60);
  const seconds = `${secondsLeft % 60}`.padStart(2, "0");
  setText(clock, `${minutes}:${seconds}`);
  clock.classList.toggle("urgent", secondsLeft <= URGENT_SECONDS);
}
