// The lists of live games, of a player's finished games and of the leaders. They are no part of a
// view: each asks the server for its rows, and has them drawn when the reply comes.
//
// Each list asks for one row more than it shows, to learn whether there are more.

import { addressWith } from "../address.js";
import { O, X } from "../notation.js";
import { drawList, hasFocusedRow } from "../render/lists.js";
import { ratingText, ratingTooltip, recordText, resultWord } from "../wording.js";

/** @import { Leader, ListedGame, ServerError } from "../protocol.js" */
/** @import { Row } from "../render/types.js" */
/** @import { Session } from "../session/session.js" */

const FIRST_ROWS = 8;
const OLDER_GAMES_ROWS = 50;
/** Each request for more live games or more leaders makes the list this many times as long. */
const GROWTH = 10;

/** The list is asked for again and again, so it remembers how long the visitor wants it. */
let liveRows = 3;

/** @param {Session} session */
export function showLiveGames(session) {
  const limit = liveRows;

  function showMore() {
    liveRows *= GROWTH;
    showLiveGames(session);
  }

  session.listGames({ live: true, limit: limit + 1 }, (reply) => {
    // New rows would take the focus away.
    if (reply.type === "error" || hasFocusedRow("live")) return;
    drawList("live", {
      heading: "Playing now",
      rows: reply.games.slice(0, limit).map(liveGameRow),
      emptyText: "Nobody is playing just now.",
      showMore: reply.games.length > limit ? showMore : undefined,
    });
  });
}

/**
 * @param {Session} session
 * @param {{player: string, ownName: string, onError?(error: ServerError): void}} list
 * @param {ListedGame[]} newer The games that are shown already.
 */
export function showFinishedGames(session, list, newer = []) {
  const { player, ownName, onError } = list;
  const limit = newer.length > 0 ? OLDER_GAMES_ROWS : FIRST_ROWS;
  const before = newer.at(-1)?.game;

  session.listGames({ player, before, limit: limit + 1 }, (reply) => {
    if (reply.type === "error") {
      onError?.(reply);
      return;
    }
    const games = [...newer, ...reply.games.slice(0, limit)];
    const showMore = () => showFinishedGames(session, list, games);
    drawList("finished", {
      heading: isSameName(player, ownName) ? "Your games" : "Games",
      rows: games.map((game) => finishedGameRow(game, player)),
      emptyText: "No games yet.",
      showMore: reply.games.length > limit ? showMore : undefined,
    });
  });
}

/**
 * @param {Session} session
 * @param {string} ownName
 */
export function showLeaders(session, ownName, limit = FIRST_ROWS) {
  session.listLeaders(limit + 1, (reply) => {
    if (reply.type === "error") return;
    const leaders = reply.players.slice(0, limit);
    const showMore = () => showLeaders(session, ownName, limit * GROWTH);
    drawList("leaders", {
      heading: "Leaderboard",
      rows: leaders.map((leader, index) => leaderRow(leader, index + 1, ownName)),
      emptyText: "Finish a game to be the first.",
      showMore: reply.players.length > limit ? showMore : undefined,
    });
  });
}

/**
 * @param {ListedGame} game
 * @returns {Row}
 */
function liveGameRow(game) {
  return {
    address: addressWith({ game: game.game }),
    icon: game.moves,
    text: game.x.name,
    detail: `vs ${game.o.name}`,
    value: "Watch",
  };
}

/**
 * @param {ListedGame} game
 * @param {string} player
 * @returns {Row}
 */
function finishedGameRow(game, player) {
  const side = isSameName(game.x.name, player) ? X : O;
  const opponent = side === X ? game.o : game.x;
  const startedAt = new Date(game.started_at);
  return {
    address: addressWith({ game: game.game }),
    icon: game.moves,
    text: `vs ${opponent.name}`,
    detail: startedAt.toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    value: resultWord(game, side),
  };
}

/**
 * @param {Leader} leader
 * @param {number} rank
 * @param {string} ownName
 * @returns {Row}
 */
function leaderRow(leader, rank, ownName) {
  return {
    address: addressWith({ player: leader.name }),
    icon: rank,
    text: leader.name,
    detail: recordText(leader),
    value: ratingText(leader),
    valueTooltip: ratingTooltip(leader),
    isYou: isSameName(leader.name, ownName),
  };
}

/**
 * Compares names as the server does.
 * @param {string} one
 * @param {string} other
 */
function isSameName(one, other) {
  return one.normalize("NFKC").toLowerCase() === other.normalize("NFKC").toLowerCase();
}
