// Draws the lists of games and of players.

import { byId, element, markIcon, setText } from "./dom.js";

/** @import { Mark } from "../protocol.js" */
/** @import { ListId, ListView, Row } from "./types.js" */

/** @type {ListId[]} */
const LISTS = ["live", "finished", "people", "bots"];

export function hideLists() {
  for (const id of LISTS) {
    byId(id).hidden = true;
  }
}

/** @param {ListId} id */
export function isPointedAt(id) {
  // A touch leaves `:hover` behind for good.
  return matchMedia("(hover: hover)").matches && byId(id).matches(":hover");
}

/**
 * Whether the visitor may be about to choose one of its rows.
 * @param {ListId} id
 */
export function isChoosingFrom(id) {
  return isPointedAt(id) || byId(id).querySelector("a:focus") !== null;
}

/**
 * @param {ListId} id
 * @param {ListView} view
 */
export function drawList(id, { heading, rows, emptyText, showMore }) {
  const section = byId(id);
  const title = section.getElementsByTagName("h2")[0];
  const list = section.getElementsByTagName("ul")[0];
  const emptyNote = section.getElementsByTagName("p")[0];
  const moreButton = section.getElementsByTagName("button")[0];

  setText(title, heading);
  drawRows(list, rows);
  setText(emptyNote, emptyText ?? "");
  emptyNote.hidden = rows.length > 0;
  moreButton.hidden = !showMore;
  moreButton.onclick = () => showMore?.();
  section.hidden = rows.length === 0 && !emptyText;
}

/**
 * A row keeps its link element, and with it the focus and a click that has begun.
 * @param {HTMLElement} list
 * @param {Row[]} rows
 */
function drawRows(list, rows) {
  const focused = list.querySelector("a:focus");
  const oldLinks = new Map(Array.from(list.querySelectorAll("a"), (link) => [link.href, link]));
  const items = rows.map((row) => {
    const link = oldLinks.get(row.address) ?? element("a", { href: row.address });
    fillRow(link, row);
    return link.parentElement ?? element("li", {}, link);
  });

  const isSameOrder = (/** @type {Element} */ item, /** @type {number} */ index) =>
    item === items[index];
  if ([...list.children].every(isSameOrder)) {
    list.append(...items.slice(list.children.length));
  } else {
    list.replaceChildren(...items);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }
}

/**
 * @param {HTMLAnchorElement} link
 * @param {Row} row
 */
function fillRow(link, { icon, text, detail, value, tooltip = "", isYou = false }) {
  link.classList.toggle("you", isYou);
  link.title = tooltip;
  link.replaceChildren(
    Array.isArray(icon) ? thumbnail(icon) : element("span", {}, `${icon}`),
    element("bdi", {}, text),
    element("small", {}, detail),
    element("b", {}, value),
  );
}

/** @param {(Mark | undefined)[]} marks */
function thumbnail(marks) {
  const squares = marks.map((mark) => element("i", {}, mark ? markIcon(mark) : ""));
  return element("span", { className: "thumbnail" }, ...squares);
}
