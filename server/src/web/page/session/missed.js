// Finds a game that was asked for, and began while the line was down. Games are numbered in order,
// so it is any game of the name's after the `knownGame` of the state.

import { isFree } from "./seats.js";

/** @import { Games, Seat, ServerError } from "../protocol.js" */
/** @import { Context } from "./activity.js" */
/** @import { SessionState } from "./types.js" */

/**
 * Asks for a game, unless an earlier request has led to one that is over by now. That is shown.
 * @param {Context} context
 * @param {SessionState} state
 * @param {() => void} ask
 */
export function askUnlessMissed(context, state, ask) {
  findLastFinishedGame(context, state, (game) => {
    if (state.knownGame === undefined) {
      state.knownGame = game;
      noteSeats(state, context.inbox.seats);
    }
    if (game > state.knownGame) {
      context.goToGame({ game });
    } else {
      ask();
    }
  });
}

/**
 * The missed game, if it still runs.
 * @param {number | undefined} knownGame
 * @param {Seat[]} seats
 */
export function missedSeat(knownGame, seats) {
  if (knownGame === undefined) return undefined;
  return seats.find((seat) => seat.game > knownGame && isFree(seat));
}

/**
 * A game that a living connection hears of without a `start` is another tab's.
 * @param {SessionState} state
 * @param {Seat[]} seats
 */
export function noteSeats(state, seats) {
  if (state.knownGame === undefined) return;
  state.knownGame = Math.max(state.knownGame, ...seats.map((seat) => seat.game));
}

/**
 * @param {Context} context
 * @param {SessionState} state
 * @param {(game: number) => void} onReply It gets 0 if the name has finished no game of the variant.
 */
function findLastFinishedGame({ connection, identities }, { variant }, onReply) {
  const query = { type: "games", player: identities.inUse.name, variant, limit: 1 };
  connection.request(query, (/** @type {Games | ServerError} */ reply) => {
    const games = reply.type === "games" ? reply.games : [];
    onReply(games.at(0)?.game ?? 0);
  });
}
