// Draws the lists of games and of players.

import { SQUARES, markOn } from "../notation.js";
import { byId, element, markIcon, setText } from "./dom.js";

/** @import { Square } from "../protocol.js" */
/** @import { ListId, ListView, Row } from "./types.js" */

/** @type {ListId[]} */
const LISTS = ["live", "finished", "leaders"];

export function hideLists() {
  for (const id of LISTS) {
    byId(id).hidden = true;
  }
}

/** @param {ListId} id */
export function hasFocusedRow(id) {
  return byId(id).querySelector("a:focus") !== null;
}

/**
 * @param {ListId} id
 * @param {ListView} view
 */
export function drawList(id, { heading, rows, emptyText, showMore }) {
  const section = byId(id);
  const title = section.getElementsByTagName("h2")[0];
  const oldList = section.getElementsByTagName("ul")[0];
  const moreButton = section.getElementsByTagName("button")[0];

  const items = rows.length > 0 ? rows.map(rowLink) : [emptyText];
  const newList = element("ul", {}, ...items.map((item) => element("li", {}, item)));
  // A click that began on an old row would be lost with it.
  if (!newList.isEqualNode(oldList)) oldList.replaceWith(newList);

  setText(title, heading);
  moreButton.hidden = !showMore;
  moreButton.onclick = () => showMore?.();
  section.hidden = false;
}

/** @param {Row} row */
function rowLink({ address, icon, text, detail, value, valueTooltip = "", isYou }) {
  return element(
    "a",
    { href: address, className: isYou ? "you" : "" },
    Array.isArray(icon) ? smallBoard(icon) : element("span", {}, `${icon}`),
    element("bdi", {}, text),
    element("small", {}, detail),
    element("b", { title: valueTooltip }, value),
  );
}

/** @param {Square[]} moves */
function smallBoard(moves) {
  const squares = SQUARES.map((square) => {
    const mark = markOn(square, moves);
    return element("i", {}, mark ? markIcon(mark) : "");
  });
  return element("span", { className: "small-board" }, ...squares);
}
