// Which of a name's seats a tab may take, and the room that a seat was found in.

/** @import { Mark, Seat } from "../protocol.js" */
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
 * The server never names a room, so the browser remembers that of its latest game.
 * @param {KeyValueStorage} storage
 * @param {number} game
 * @param {string} room
 */
export function rememberRoom(storage, game, room) {
  storage.save("room", `${game} ${room}`);
}

/**
 * @param {KeyValueStorage} storage
 * @param {number} game
 * @param {string} room
 */
export function wasFoundInRoom(storage, game, room) {
  return storage.load("room") === `${game} ${room}`;
}
