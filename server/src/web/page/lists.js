// Live games, a player's games and the leaderboard.

import { SQUARES } from "./board.js";
import { byId, icon, make, write } from "./dom.js";
import { ask } from "./link.js";
import { address } from "./place.js";
import { outcome, rating } from "./words.js";

const PAGE = 6;
const LEADERS = 10;

/** @param {string} name As the server compares it. */
const fold = (name) => name.normalize("NFKC").toLowerCase();

export function hideLists() {
  for (const id of ["live", "history", "leaders"]) byId(id).hidden = true;
}

export function listLive() {
  ask({ type: "games", live: true, limit: PAGE }, ({ games = [] }) => {
    // New rows would take the focus away.
    if (byId("live").matches(":focus-within")) return;
    const rows = games.map((game) => row(game, `${game.x.name} – ${game.o.name}`, "Watch"));
    fill("live", rows, "Nobody is playing just now.");
  });
}

/**
 * @param {string} player
 * @param {boolean} isYou
 * @param {Summary[]} known
 */
export function listHistory(player, isYou, known = []) {
  const limit = known.length ? 50 : PAGE;
  const before = known.at(-1)?.game;
  ask({ type: "games", player, before, limit: limit + 1 }, ({ games = [] }) => {
    const all = [...known, ...games.slice(0, limit)];
    const rows = all.map((game) => {
      const isX = fold(game.x.name) === fold(player);
      const result = game.winner ? ((game.winner === 1) === isX ? "Won" : "Lost") : outcome(game);
      return row(game, `against ${(isX ? game.o : game.x).name}`, result);
    });
    write(byId("history").children[0], isYou ? "Your games" : "Games");
    const more = games.length > limit ? () => listHistory(player, isYou, all) : undefined;
    fill("history", rows, "No games yet.", more);
  });
}

/** @param {string} you */
export function listLeaders(you, limit = LEADERS) {
  ask({ type: "leaderboard", limit: limit + 1 }, ({ players = [] }) => {
    const rows = players.slice(0, limit).map((player, index) => {
      const { name, wins, draws, losses } = player;
      return make(
        "a",
        { href: address({ player: name }), className: name === you ? "you" : "" },
        make("span", {}, `${index + 1}`),
        make("bdi", {}, name),
        make("small", {}, `${wins} won · ${draws} drawn · ${losses} lost`),
        make("b", { title: player.provisional ? "Too few games to be sure" : "" }, rating(player)),
      );
    });
    const more = players.length > limit ? () => listLeaders(you, limit * 10) : undefined;
    fill("leaders", rows, "Finish a game to be the first.", more);
  });
}

/**
 * @param {Summary} game
 * @param {string} text
 * @param {string} tag
 */
function row({ game, moves, started_at }, text, tag) {
  const cells = SQUARES.map((square) => {
    const ply = moves.indexOf(square);
    return make("i", {}, ply < 0 ? "" : icon(ply % 2 ? 2 : 1));
  });
  const when = new Date(started_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return make(
    "a",
    { href: address({ game }) },
    make("span", { className: "mini" }, ...cells),
    make("bdi", {}, text),
    make("small", {}, when),
    make("b", {}, tag),
  );
}

/**
 * @param {string} id
 * @param {Node[]} rows
 * @param {string} empty
 * @param {() => void} [more]
 */
function fill(id, rows, empty, more) {
  const [, list, button] = byId(id).children;
  list.replaceChildren(...(rows.length ? rows : [empty]).map((each) => make("li", {}, each)));
  if (button) Object.assign(button, { hidden: !more, onclick: more });
  byId(id).hidden = false;
}
