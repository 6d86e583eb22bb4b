// Draws a tournament below its status: the way in, the standings, the boards and the bracket.

import { boardElement } from "../show/boards.js";
import { byId, element, onSingleClick, setText } from "./dom.js";
import { tipParagraph } from "./links.js";

/** @import { BracketRound, InvitationView, MatchView, PlacingView } from "./types.js" */
/** @import { TournamentView } from "./types.js" */

const warning = element("p", { className: "refusal", role: "alert" });
const nameField = element("input", { spellcheck: false, id: "entrant-name" });
const joinButton = element("button", {});
const joinForm = element(
  "form",
  { className: "joining" },
  element("label", { htmlFor: nameField.id }, "Your name"),
  nameField,
  joinButton,
);
const about = element("div", { className: "about" });
const own = element("p", { className: "own" });
const invitation = element("section", { className: "invitation" });
const standingsHeading = element("h2", {});
const standings = element("ol", { className: "standings" });
const roundHeading = element("h2", {});
const matches = element("div", { className: "matches" });
const round = element("section", {}, roundHeading, matches);
const bracket = element("section", { className: "bracket", tabIndex: 0, ariaLabel: "Bracket" });
const table = element("section", {}, standingsHeading, standings, joinForm);
const columns = element("div", { className: "columns" }, invitation, table, round);

/**
 * What each element was made from, in JSON.
 * @type {WeakMap<Element, string>}
 */
const sources = new WeakMap();

export function clearTournament() {
  byId("tournament").replaceChildren();
}

/** @param {TournamentView} view */
export function drawTournament(view) {
  if (!columns.isConnected) {
    byId("tournament").replaceChildren(warning, own, about, bracket, columns);
    nameField.value = "";
  }
  setText(warning, view.warning);
  setText(own, view.own);
  drawJoining(view.joining);
  drawAll(about, [view.about], ({ title, facts }) =>
    element("div", {}, element("h2", { dir: "auto" }, title), element("p", {}, facts)),
  );
  drawAll(invitation, view.invitation ? [view.invitation] : [], invitationElement);
  setText(standingsHeading, view.heading);
  drawAll(standings, view.rows, placingElement);
  round.hidden = view.matches.length === 0;
  setText(roundHeading, view.round);
  drawAll(matches, view.matches, matchElement);
  drawAll(bracket, view.bracket ?? [], bracketColumn);
}

/**
 * An element is left alone while its item is the same, so that it keeps the focus and a click that
 * has begun.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} toElement
 */
function drawAll(parent, items, toElement) {
  const children = [...parent.children];
  for (const [index, item] of items.entries()) {
    const source = JSON.stringify(item);
    const old = children.at(index);
    if (old && sources.get(old) === source) continue;
    const drawn = toElement(item);
    sources.set(drawn, source);
    const hadFocus = old?.contains(document.activeElement);
    if (old) old.replaceWith(drawn);
    if (!old) parent.append(drawn);
    if (hadFocus) (drawn.querySelector("button") ?? drawn).focus({ preventScroll: true });
  }
  for (const left of children.slice(items.length)) {
    left.remove();
  }
}

/** @param {TournamentView["joining"]} joining */
function drawJoining(joining) {
  joinForm.hidden = !joining;
  if (!joining) return;
  // A host is here for the code, and anybody else in order to join.
  const place = joining.isHost ? standings : warning;
  if (place.nextElementSibling !== joinForm) place.after(joinForm);
  setText(joinButton, joining.isHost ? "Play too" : "Join");
  joinButton.classList.toggle("primary", !joining.isHost);
  nameField.placeholder = joining.name;
  joinForm.onsubmit = (event) => {
    event.preventDefault();
    joining.join(nameField.value.trim() || joining.name);
  };
}

/** @param {InvitationView} view */
function invitationElement({ code, link, qr, tips }) {
  return element(
    "div",
    {},
    element("strong", {}, code),
    qr ? element("img", { src: qr, alt: "The link as a QR code" }) : "",
    element("p", {}, `Scan this, or enter the code at ${new URL(link).host}`),
    element("div", { className: "tips" }, ...tips.map(tipParagraph)),
  );
}

/** @param {PlacingView} view */
function placingElement({ rank, name, detail, points, isYou, leads, removal }) {
  const row = element(
    "li",
    {},
    element("span", {}, `${rank}`),
    element("bdi", {}, name),
    element("small", {}, detail),
    element("b", {}, points),
  );
  row.classList.toggle("you", isYou);
  row.classList.toggle("leads", leads);
  if (removal) {
    const button = element("button", { ariaLabel: `${removal.label} ${name}` }, removal.label);
    button.classList.toggle("primary", removal.primary === true);
    onSingleClick(button, () => removal.run?.());
    row.append(button);
  }
  return row;
}

/** @param {MatchView} view */
function matchElement({ players, note, address, moves, x, variant }) {
  const lines = players.map(({ name, points, hasWon }) => {
    const line = element("div", {}, element("bdi", {}, name), element("b", {}, points));
    line.classList.toggle("won", hasWon);
    if (x !== undefined) line.dataset.side = name === x ? "X" : "O";
    return line;
  });
  const words = element("div", {}, ...lines, element("small", {}, note));
  const parts = moves ? [boardElement({ variant, moves, line: [] }), words] : [words];
  if (!address) return element("div", { className: "match" }, ...parts);
  return element("a", { className: "match", href: address }, ...parts);
}

/** @param {BracketRound} view */
function bracketColumn(view) {
  const places = view.matches.map((match) => {
    return match ? matchElement(match) : element("div", { className: "match" });
  });
  return element("div", {}, element("h2", {}, view.name), element("div", {}, ...places));
}
