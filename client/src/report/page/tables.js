// Draws who has won, the standings, the crosstable, the forfeits, and who did not load.

import { chooseGames, shortNames } from "./replay.js";
import { byId, gameCount, results } from "./results.js";
import { make } from "./show/elements.js";
import { counted, halvesText } from "./show/words.js";

export function drawTables() {
  // The style sheet sizes the tables by the number of players.
  document.body.style.setProperty("--players", `${results.standings.length}`);
  drawSummary();
  drawStandings();
  drawCrosstable();
  drawNotes("forfeits", "Players who forfeited", results.forfeits);
  drawNotes("excluded", "Did not load", results.excluded);
}

/** @param {"standings" | "crosstable"} wanted */
export function showTable(wanted) {
  for (const table of ["standings", "crosstable"]) {
    byId(table).hidden = table !== wanted;
    byId(`show-${table}`).setAttribute("aria-pressed", `${table === wanted}`);
  }
}

/**
 * A button that replays the games of `player`, against `opponent` or against anyone.
 * @param {string} label
 * @param {string} player
 * @param {string} [opponent]
 */
function replayButton(label, player, opponent) {
  const button = make("button", "", label);
  button.title = `${player} against ${opponent ?? "anyone"}`;
  button.addEventListener("click", () => chooseGames(player, opponent));
  return button;
}

function drawSummary() {
  const { standings, partial } = results;
  const firsts = standings.filter((row) => row.rank === 1);
  const winner =
    firsts.length === 1
      ? `${shortNames.get(firsts[0].player)} wins`
      : `${firsts.length} share the win`;
  byId("heading").textContent = partial || gameCount === 0 ? "Play-off" : winner;
  const game = results.variant === "ultimate" ? "Ultimate game" : "game";
  const counts = `${counted(standings.length, "player")}, ${counted(gameCount, game)}`;
  byId("summary").textContent = partial ? `Partial: stopped early. ${counts}` : counts;
  byId("summary").classList.toggle("partial", partial);
}

/**
 * @param {string} id
 * @param {string} heading
 * @param {string[]} lines
 */
function drawNotes(id, heading, lines) {
  const list = make("ul", "", ...lines.map((line) => make("li", "", line)));
  byId(id).hidden = lines.length === 0;
  byId(id).append(make("summary", "", `${heading}: ${lines.length}`), list);
}

function drawStandings() {
  // The bars are measured against the most points, which may be none.
  const fullBar = Math.max(...results.standings.map((row) => row.points)) || 1;
  for (const { rank, player, points, wins, draws, losses } of results.standings) {
    const bar = make("div", "");
    bar.style.width = `${(100 * points) / fullBar}%`;
    const row = make("tr", rank === 1 ? "first" : "");
    row.append(
      make("td", "", `${rank}`),
      make("th", "name", replayButton(player, player)),
      make("td", "points", halvesText(points)),
      make("td", "share", bar),
      make("td", "", `${wins}`),
      make("td", "", `${draws}`),
      make("td", "", `${losses}`),
    );
    byId("standings-rows").append(row);
  }
}

function drawCrosstable() {
  byId("crosstable-head").append(make("th", "name", "Player"));
  for (const [row, { player }] of results.standings.entries()) {
    byId("crosstable-head").append(make("th", "", `${row + 1}`));
    const name = make("th", "name", replayButton(`${row + 1}. ${shortNames.get(player)}`, player));
    const cells = results.standings.map((_, column) => crosstableCell(row, column));
    byId("crosstable-rows").append(make("tr", "", name, ...cells));
  }
}

/**
 * @param {number} row
 * @param {number} column
 */
function crosstableCell(row, column) {
  const score = results.crosstable[row][column];
  if (!score) return make("td", row === column ? "self" : "");

  const [pointsFor, pointsAgainst] = score;
  const player = results.standings[row].player;
  const opponent = results.standings[column].player;
  const cell = make("td", "", replayButton(halvesText(pointsFor), player, opponent));
  cell.classList.toggle("ahead", pointsFor > pointsAgainst);
  cell.classList.toggle("behind", pointsFor < pointsAgainst);
  return cell;
}
