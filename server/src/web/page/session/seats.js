// Which of a name's seats a tab may take, and how its game was found.

/** @import { Mark, Seat, Seek } from "../protocol.js" */
/** @import { KeyValueStorage } from "./types.js" */

/**
 * A seat that no connection holds. One that another tab holds is taken only when the visitor asks.
 * @param {Seat} seat
 */
export function isFree(seat) {
  return !seat.connected;
}

/**
 * @param {number} game
 * @param {Seat[]} seats
 * @returns {Mark | undefined}
 */
export function freeSideIn(game, seats) {
  return seats.find((seat) => seat.game === game && isFree(seat))?.me;
}

/**
 * The server never names a room, so the browser remembers how its latest game was found.
 * @param {KeyValueStorage} storage
 * @param {number} game
 * @param {Seek} seek
 */
export function rememberSeek(storage, game, seek) {
  storage.save("seek", JSON.stringify({ game, seek }));
}

/**
 * @param {KeyValueStorage} storage
 * @param {number} game
 * @returns {Seek | undefined}
 */
export function recallSeek(storage, game) {
  const latest = JSON.parse(storage.load("seek") ?? "{}");
  return latest.game === game ? latest.seek : undefined;
}
