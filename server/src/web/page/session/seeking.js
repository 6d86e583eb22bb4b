// The activity between a seek and the start of its game.

import { freeSideIn, isFree, wasFoundInRoom } from "./seats.js";

/** @import { Message, Seat, Seek, ServerError } from "../protocol.js" */
/** @import { Activity, Context } from "./activity.js" */
/** @import { GameAndSide, SessionState } from "./types.js" */

/** @implements {Activity} */
export class Seeking {
  /** @readonly */
  kind = "seeking";
  /** Whether the server has said that there is no opponent yet. */
  isWaiting = false;
  /**
   * Why the server has refused the seek.
   * @type {ServerError | undefined}
   */
  refusal;
  /**
   * The games that the name had before this seek was first sent.
   * @type {number[] | undefined}
   */
  #earlierGames;
  #connection;
  #storage;

  /**
   * @param {SessionState & {seek: Seek}} state
   * @param {Context} context
   */
  constructor(state, { connection, storage }) {
    this.state = state;
    this.#connection = connection;
    this.#storage = storage;
  }

  get seek() {
    return this.state.seek;
  }

  get opening() {
    return this.state.opening;
  }

  /** The opponent of the series that this seek goes on with. */
  get lastOpponent() {
    return this.state.series?.against;
  }

  /**
   * The sought game, if it has begun already.
   * @param {Seat[]} seats
   * @returns {GameAndSide | undefined}
   */
  gameToSwitchTo(seats) {
    const begun = seats.find((seat) => this.#isInSoughtRoom(seat) || this.#startWasLost(seat));
    if (!begun) return undefined;
    return { game: begun.game, me: freeSideIn(begun.game, seats) };
  }

  /**
   * A seek ends with its connection, so each new one seeks again.
   * @param {Seat[]} seats
   */
  onConnected(seats) {
    this.#earlierGames ??= seats.map((seat) => seat.game);
    // Only a refusal comes as a reply. `waiting` and `start` carry no request's id.
    this.#connection.request({ type: "seek", ...this.seek }, (reply) => {
      if (reply.type === "error") this.refusal = reply;
    });
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "waiting") this.isWaiting = true;
  }

  onDisconnected() {}

  /**
   * The visitor has opened a room's link again while its game runs.
   * @param {Seat} seat
   */
  #isInSoughtRoom(seat) {
    const { room } = this.seek;
    return room !== undefined && wasFoundInRoom(this.#storage, seat.game, room);
  }

  /**
   * The game began just as the last connection broke.
   * @param {Seat} seat
   */
  #startWasLost(seat) {
    if (!this.#earlierGames) return false;
    return isFree(seat) && !this.#earlierGames.includes(seat.game);
  }
}
