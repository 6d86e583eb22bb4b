// Draws the view of the present screen.

import { drawBoard, focusBoard } from "./board.js";
import { byId, field, icon, make, write } from "./dom.js";
import { LETTERS, isBlunder, rating } from "./words.js";

const URGENT_SECONDS = 20;

/** @type {Scene} */
let scene;
/** @type {View} */
let shown = { title: "" };
let usesKeys = false;

// These buttons last, so that the focus survives a change of view.
const actions = [0, 1, 2, 3].map((index) => {
  const button = make("button", {});
  button.onclick = (event) => {
    if (event.detail < 2) shown.actions?.[index].run?.();
  };
  return button;
});
const steps = Array.from({ length: 9 }, (_, index) =>
  make("button", { onclick: () => shown.review?.show(index + 1) }),
);
byId("actions").append(...actions);
byId("steps").append(...steps);

export function paint(next = scene) {
  scene = next;
  const before = shown;
  shown = scene.view();
  document.title = `${shown.title} · tic-tac-toe`;
  write(byId("title"), shown.title);
  write(byId("note"), shown.note);
  byId("title").dataset.mark = byId("clock").dataset.mark = `${shown.accent ?? 0}`;
  for (const part of /** @type {const} */ (["board", "levels", "plates", "link", "review"])) {
    byId(part).hidden = !shown[part];
  }
  drawBoard(shown.board ?? {});
  byId("plates").replaceChildren(...(shown.plates ?? []).map(plate));
  drawClock();
  drawActions();
  if (shown.review) drawReview(shown.review);
  if (shown.link !== before.link) drawLink(shown.link);
  if (JSON.stringify(shown.tips) !== JSON.stringify(before.tips)) {
    byId("tips").replaceChildren(...(shown.tips ?? []).map(tip));
  }

  // The keyboard follows the game: to the board when it starts, to the rematch when it ends.
  const [played, plays] = [before, shown].map((view) => !!(view.plates && view.board?.choose));
  if (usesKeys && plays && !played) focusBoard();
  if (usesKeys && played && !plays) actions[0].focus();
}

/** @param {Plate} plate */
function plate({ mark, player, isYou, toMove, gain, points }) {
  const change = gain ? ` ${gain > 0 ? "+" : "−"}${Math.abs(gain)}` : "";
  const role = isYou ? "you · " : player.kind === "bot" ? "bot · " : "";
  const score = points === undefined ? "" : `${points}`.replace(/^0\.5|\.5/, "½");
  const made = make(
    "div",
    { className: toMove ? "plate to-move" : "plate" },
    make("span", { role: "img", ariaLabel: LETTERS[mark] }, icon(mark)),
    make("bdi", { title: player.name }, player.name),
    make("small", {}, player.kind ? `${role}${rating(player)}${change}` : "you"),
    score && make("b", { title: "Points in this series" }, score),
  );
  made.dataset.mark = `${mark}`;
  return made;
}

function drawClock() {
  const { deadline } = shown;
  byId("clock").hidden = !deadline;
  if (!deadline) return;
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  write(byId("clock"), `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`);
  byId("clock").classList.toggle("urgent", left <= URGENT_SECONDS);
}

function drawActions() {
  actions.forEach((button, index) => {
    const action = shown.actions?.[index];
    button.hidden = !action;
    button.className = action?.primary ? "primary" : "";
    button.setAttribute("aria-disabled", `${!action?.run}`);
    write(button, action?.label);
  });
}

/** @param {ReviewView} review */
function drawReview(review) {
  write(byId("verdict"), review.verdict);
  steps.forEach((button, index) => {
    const step = review.steps[index];
    button.hidden = !step;
    if (!step) return;
    const flaw = isBlunder(step) ? ", blunder" : "";
    write(button, step.square);
    button.dataset.mark = `${step.mark}`;
    button.className = flaw && "blunder";
    button.setAttribute("aria-label", `Move ${index + 1}: ${step.square}${flaw}`);
    button.setAttribute("aria-current", `${index + 1 === review.shown}`);
  });
  byId("back").setAttribute("aria-disabled", `${review.shown === 0}`);
  byId("forward").setAttribute("aria-disabled", `${review.shown === review.steps.length}`);
}

function drawLink(link = "") {
  field("link").value = link;
  byId("qr").hidden = !link;
  if (link) byId("qr").setAttribute("src", `assets/qr.svg?link=${encodeURIComponent(link)}`);
}

/** @param {Tip} tip */
function tip({ text, command, warns }) {
  // A line breaks between flags, not inside one.
  const parts = command.split(/ (?=--)/).flatMap((part) => [" ", make("span", {}, part)]);
  return make("p", { className: warns ? "warning" : "" }, text, make("code", {}, ...parts.slice(1)));
}

/** @param {number} moves */
const stepBy = (moves) => shown.review?.show(shown.review.shown + moves);

byId("back").onclick = () => stepBy(-1);
byId("forward").onclick = () => stepBy(1);
byId("link").onfocus = () => field("link").select();
byId("qr").onerror = () => (byId("qr").hidden = true);
addEventListener("pointerdown", () => (usesKeys = false));
addEventListener("keydown", (event) => {
  usesKeys = true;
  // Held down, Enter would go on to press whatever gets the focus next.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  if (event.altKey || event.metaKey || event.target instanceof HTMLInputElement) return;
  if (event.key === "ArrowLeft") stepBy(-1);
  if (event.key === "ArrowRight") stepBy(1);
});
setInterval(drawClock, 200);
