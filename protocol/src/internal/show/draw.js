// Draws one slide.

import { boardElement } from "./boards.js";
import { make, nameElement } from "./elements.js";

/** @import { Card, Invitation, Row, Slide } from "./types.js" */

/**
 * @param {Slide} slide
 * @returns {HTMLElement[]}
 */
export function drawSlide({ title, label, opening, round, champion, table }) {
  const parts = [
    opening?.invitation && drawInvitation(opening.invitation),
    opening && drawOpening(opening),
    round && drawRound(round),
    champion && drawChampion(champion),
    table && drawTable(table),
  ];
  return [
    make("div", "show-top", nameElement(title), make("span", "show-label", label)),
    make("div", "show-middle", ...parts.filter((part) => part !== undefined)),
  ];
}

/** @param {Invitation} invitation */
function drawInvitation({ code, link, qr, isLocal }) {
  const image = make("img", "");
  image.alt = "The link as a QR code";
  image.hidden = !qr;
  if (qr) image.src = qr;
  const host = make("div", "show-address", new URL(link).host);
  const address = make(
    "div",
    "",
    isLocal ? "Only this computer can join, at" : "Scan this, or enter the code at",
    host,
  );
  return make("div", "show-invitation", make("div", "show-code", code), image, address);
}

/** @param {NonNullable<Slide["opening"]>} opening */
function drawOpening({ summary, names, pages }) {
  const list = make("div", "show-names", ...names.map(nameElement));
  list.classList.toggle("is-large", names.length <= 8 && !pages);
  return make("div", "show-part", make("div", "show-heading", summary), list, drawFoot("", pages));
}

/** @param {NonNullable<Slide["round"]>} round */
function drawRound({ cards, size, byes, pages }) {
  const grid = make("div", `show-cards is-${size}`, ...cards.map(drawCard));
  return make("div", "show-part", grid, drawFoot(byes, pages));
}

/** @param {Card} card */
function drawCard({ board, players, note }) {
  const lines = players.map(({ name, side, points, hasWon }) => {
    const score = make("span", "show-points", points);
    const player = make(
      "div",
      hasWon ? "show-player has-won" : "show-player",
      nameElement(name),
      score,
    );
    player.dataset.side = side;
    return player;
  });
  const words = make("div", "show-players", ...lines, make("div", "show-note", note));
  return make("div", "show-card", boardElement(board), words);
}

/** @param {NonNullable<Slide["champion"]>} champion */
function drawChampion({ heading, names, sentence, others }) {
  const isAlone = names.length === 1 && names[0].length <= 14;
  return make(
    "div",
    "show-champion",
    make("div", "show-crown"),
    make("div", "show-heading", heading),
    make("div", isAlone ? "show-winners is-large" : "show-winners", ...names.map(nameElement)),
    make("div", "show-sentence", sentence),
    ...others.map(({ rank, name }) =>
      make("div", "show-runner-up", `${rank}. `, nameElement(name)),
    ),
  );
}

/** @param {NonNullable<Slide["table"]>} table */
function drawTable({ heading, rows, size, pages }) {
  const list = make("div", `show-rows is-${size}`, ...rows.map(drawRow));
  if (rows.at(0)?.leads && !rows.at(1)?.leads) list.firstElementChild?.classList.add("is-alone");
  return make("div", "show-table", make("div", "show-heading", heading), list, drawFoot("", pages));
}

/** @param {Row} row */
function drawRow({ rank, name, points, leads }) {
  const cells = [
    make("span", "show-rank", rank),
    nameElement(name),
    make("span", "show-points", points),
  ];
  return make("div", leads ? "show-row is-leading" : "show-row", ...cells);
}

/**
 * @param {string} note
 * @param {string} pages
 */
function drawFoot(note, pages) {
  return make("div", "show-foot", nameElement(note), make("span", "", pages));
}
