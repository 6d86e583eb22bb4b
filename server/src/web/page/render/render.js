// Draws the view of the present screen.

import { drawBoard, focusBoard } from "./board.js";
import { byId, element, inputById, onSingleClick, setDisabled, setText } from "./dom.js";
import { hideLists } from "./lists.js";
import { drawPlayers } from "./players.js";
import { drawReview } from "./review.js";

/** @import { Tip, View } from "./types.js" */

const MOST_ACTIONS = 4;
const CLOCK_TICK_MS = 200;
const URGENT_SECONDS = 20;

/** @type {{view(): View}} */
let screen;
/** @type {View} */
let shown = { title: "" };
/** Whether the visitor's last input was a key, and not a click or a touch. */
let usesKeyboard = false;

// The buttons are made once, so that the focus survives a change of view.
const actionButtons = Array.from({ length: MOST_ACTIONS }, (_, index) => actionButton(index));
byId("actions").append(...actionButtons);

byId("link").addEventListener("focus", () => inputById("link").select());
// The server refuses to draw a very long link.
byId("qr").addEventListener("error", () => {
  byId("qr").hidden = true;
});
addEventListener("pointerdown", () => {
  usesKeyboard = false;
});
addEventListener("keydown", (event) => {
  usesKeyboard = true;
  // Held down, Enter would go on to press whatever gets the focus next.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});
setInterval(drawClock, CLOCK_TICK_MS);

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

  drawStatus();
  drawClock();
  drawLevels();
  drawPlayers(shown.players);
  drawBoard(shown.board);
  drawActions();
  drawReview(shown.review);
  // These are left alone while they are the same, so that selected text stays selected.
  if (shown.inviteLink !== previous.inviteLink) drawInviteLink();
  if (JSON.stringify(shown.tips) !== JSON.stringify(previous.tips)) drawTips();

  if (usesKeyboard) moveFocus(previous);
}

/**
 * The keyboard follows the game: to the board when it starts, and to the rematch when it ends.
 * @param {View} previous
 */
function moveFocus(previous) {
  const wasPlaying = showsOwnRunningGame(previous);
  const isPlaying = showsOwnRunningGame(shown);
  if (isPlaying && !wasPlaying) focusBoard();
  if (wasPlaying && !isPlaying) actionButtons[0].focus();
}

/** @param {View} view */
function showsOwnRunningGame({ players, board }) {
  return players !== undefined && board?.choose !== undefined;
}

function drawStatus() {
  const { title, note, accent } = shown;
  document.title = `${title} · tic-tac-toe`;
  setText(byId("title"), title);
  setText(byId("note"), note ?? "");
  byId("title").dataset.mark = `${accent ?? 0}`;
}

function drawClock() {
  const { deadline, accent } = shown;
  const clock = byId("clock");
  clock.hidden = deadline === undefined;
  if (deadline === undefined) return;

  const secondsLeft = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const minutes = Math.floor(secondsLeft / 60);
  const seconds = `${secondsLeft % 60}`.padStart(2, "0");
  setText(clock, `${minutes}:${seconds}`);
  clock.dataset.mark = `${accent ?? 0}`;
  clock.classList.toggle("urgent", secondsLeft <= URGENT_SECONDS);
}

function drawLevels() {
  const { levels } = shown;
  const group = byId("levels");
  group.hidden = !levels;
  if (!levels) return;

  if (group.children.length === 0) group.append(...levels.names.map(levelRadio));
  for (const radio of group.querySelectorAll("input")) {
    radio.checked = radio.value === levels.chosen;
  }
}

/** @param {string} name */
function levelRadio(name) {
  const radio = element("input", { type: "radio", name: "level", value: name });
  radio.addEventListener("change", () => shown.levels?.choose(name));
  return element("label", {}, radio, name);
}

/** @param {number} index */
function actionButton(index) {
  const button = element("button", {});
  onSingleClick(button, () => shown.actions?.[index].run?.());
  return button;
}

function drawActions() {
  for (const [index, button] of actionButtons.entries()) {
    const action = shown.actions?.[index];
    button.hidden = !action;
    button.classList.toggle("primary", action?.primary === true);
    setDisabled(button, !action?.run);
    setText(button, action?.label ?? "");
  }
}

function drawInviteLink() {
  const link = shown.inviteLink;
  byId("link").hidden = !link;
  byId("qr").hidden = !link;
  if (!link) return;
  inputById("link").value = link;
  byId("qr").setAttribute("src", `assets/qr.svg?link=${encodeURIComponent(link)}`);
}

function drawTips() {
  const tips = shown.tips ?? [];
  byId("tips").replaceChildren(...tips.map(tipParagraph));
}

/** @param {Tip} tip */
function tipParagraph({ text, command, isWarning }) {
  // Each flag gets a span, so that a line breaks between flags and not inside one.
  const code = element("code", {});
  for (const part of command.split(/ (?=--)/)) {
    if (code.hasChildNodes()) code.append(" ");
    code.append(element("span", {}, part));
  }
  return element("p", { className: isWarning ? "warning" : "" }, text, code);
}
