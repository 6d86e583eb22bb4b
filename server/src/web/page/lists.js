// Live games, a player's games and the leaderboard.

import { SQUARES } from "./board.js";
import { byId, icon, make, write } from "./dom.js";
import { ask } from "./link.js";
import { address } from "./place.js";
import { outcome, rating } from "./words.js";

const PAGE = 8;
let liveLimit = 3;

/** @param {string} name As the server compares it. */
const fold = (name) => name.normalize("NFKC").toLowerCase();

/** @param {string} time */
const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function hideLists() {
  for (const id of ["live", "history", "leaders"]) byId(id).hidden = true;
}

export function listLive() {
  ask({ type: "games", live: true, limit: liveLimit + 1 }, ({ games = [] }) => {
    // New rows would take the focus away.
    if (byId("live").querySelector("a:focus")) return;
    const rows = games.map((game) => row(game, game.x.name, `vs ${game.o.name}`, "Watch"));
    const more = () => {
      liveLimit *= 10;
      listLive();
    };
    fill("live", rows, liveLimit, more, "Nobody is playing just now.");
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
    const [all, count] = [[...known, ...games], known.length + limit];
    const rows = all.map((game) => {
      const isX = fold(game.x.name) === fold(player);
      const result = game.winner ? ((game.winner === 1) === isX ? "Won" : "Lost") : outcome(game);
      return row(game, `vs ${(isX ? game.o : game.x).name}`, when(game.started_at), result);
    });
    write(byId("history").children[0], isYou ? "Your games" : "Games");
    const more = () => listHistory(player, isYou, all.slice(0, count));
    fill("history", rows, count, more, "No games yet.");
  });
}

/** @param {string} you */
export function listLeaders(you, limit = PAGE) {
  ask({ type: "leaderboard", limit: limit + 1 }, ({ players = [] }) => {
    const rows = players.map((player, index) => {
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
    const more = () => listLeaders(you, limit * 10);
    fill("leaders", rows, limit, more, "Finish a game to be the first.");
  });
}

/**
 * @param {Summary} game
 * @param {string} text
 * @param {string} detail
 * @param {string} tag
 */
function row({ game, moves }, text, detail, tag) {
  const cells = SQUARES.map((square) => {
    const ply = moves.indexOf(square);
    return make("i", {}, ply < 0 ? "" : icon(ply % 2 ? 2 : 1));
  });
  return make(
    "a",
    { href: address({ game }) },
    make("span", { className: "mini" }, ...cells),
    make("bdi", {}, text),
    make("small", {}, detail),
    make("b", {}, tag),
  );
}

/**
 * Shows `limit` rows. One beyond them means that there are more.
 * @param {string} id
 * @param {Node[]} rows
 * @param {number} limit
 * @param {() => void} more
 * @param {string} empty
 */
function fill(id, rows, limit, more, empty) {
  const [, list, button] = byId(id).children;
  const items = (rows.length ? rows.slice(0, limit) : [empty]).map((each) => make("li", {}, each));
  const fresh = make("ul", {}, ...items);
  if (!fresh.isEqualNode(list)) list.replaceWith(fresh);
  Object.assign(button, { hidden: rows.length <= limit, onclick: more });
  byId(id).hidden = false;
}
