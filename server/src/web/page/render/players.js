// Draws the two players of a game, each as a link with a name, a rating and points.

import {
  LETTERS,
  pointsText,
  ratingChangeText,
  ratingExplanation,
  ratingText,
} from "../wording.js";
import { byId, element, markIcon } from "./dom.js";

/** @import { PlayerView } from "./types.js" */

/** @param {PlayerView[] | undefined} players */
export function drawPlayers(players) {
  byId("players").hidden = !players;
  byId("players").replaceChildren(...(players ?? []).map(playerCard));
}

/** @param {PlayerView} view */
function playerCard(view) {
  const { mark, player, points } = view;
  const card = element("a", { className: "player", href: view.address });
  if (view.opensNewTab) card.target = "_blank";
  card.dataset.mark = `${mark}`;
  card.classList.toggle("to-move", view.isToMove);
  card.append(
    element("span", { role: "img", ariaLabel: LETTERS[mark] }, markIcon(mark)),
    element("bdi", { title: player.name }, view.name),
    element("small", { title: ratingExplanation(player) }, details(view)),
  );
  if (points !== undefined) {
    card.append(element("b", { title: "Points in this series" }, pointsText(points)));
  }
  return card;
}

/**
 * The line below the name, such as "you · 1662? +162".
 * @param {PlayerView} view
 */
function details({ player, isYou, ratingChange }) {
  let rating = ratingText(player);
  if (ratingChange !== 0) rating += ` ${ratingChangeText(ratingChange)}`;
  if (isYou) return `you · ${rating}`;
  if (player.kind === "bot") return `bot · ${rating}`;
  return rating;
}
