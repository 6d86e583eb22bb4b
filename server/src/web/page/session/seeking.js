// The activity between a seek and the start of its game.

import { askUnlessMissed, missedSeat, noteSeats } from "./missed.js";
import { freeSideIn, recallSeek } from "./seats.js";

/** @import { Message, Occupied, Seat, Seek, ServerError } from "../protocol.js" */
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
  #context;

  /**
   * @param {SessionState & {seek: Seek}} state
   * @param {Context} context
   */
  constructor(state, context) {
    state.variant = state.seek.variant;
    this.state = state;
    this.#context = context;
  }

  get seek() {
    return this.state.seek;
  }

  get opening() {
    return this.state.opening;
  }

  /** Whether the visitor has made the room, and so chooses its clock. */
  get isInviter() {
    return this.state.role === "inviter";
  }

  /** @param {number | undefined} ms The time for a move, or nothing for the server's usual one. */
  chooseClock(ms) {
    this.state.seek = { ...this.seek, move_ms: ms };
    this.#context.connection.reconnect();
  }

  /**
   * The sought game, if it began as the last connection broke, or if the visitor has opened a
   * room's link again while its game runs.
   * @param {Seat[]} seats
   * @returns {GameAndSide | undefined}
   */
  gameToSwitchTo(seats) {
    const missed = missedSeat(this.state.knownGame, seats);
    const begun = missed ?? seats.find((seat) => this.#isInSoughtRoom(seat));
    if (!begun) return undefined;
    return { game: begun.game, me: freeSideIn(begun.game, seats) };
  }

  /** A seek ends with its connection, so each new one seeks again. */
  onConnected() {
    askUnlessMissed(this.#context, this.state, () => this.#sendSeek());
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "waiting") this.isWaiting = true;
    if (message.type === "occupied") this.#onOccupied(message);
    if (message.type === "inbox") noteSeats(this.state, message.seats);
  }

  onDisconnected() {}

  #sendSeek() {
    // Only a refusal comes as a reply. `waiting` and `start` carry no request's id.
    this.#context.connection.request({ type: "seek", ...this.seek }, (reply) => {
      if (reply.type === "error") this.refusal = reply;
    });
  }

  /** @param {Occupied} occupied */
  #onOccupied({ game, me }) {
    const { goToGame, inbox } = this.#context;
    if (me === undefined) {
      if (this.state.role !== "inLine") goToGame({ game, role: "visitor" });
    } else if (inbox.seats.some((seat) => seat.game === game)) {
      goToGame({ game, me: freeSideIn(game, inbox.seats) });
    } else {
      // It is the last game of the visitor's series, whose screen shows the score.
      goToGame({ game, me, wantsRematch: true, knownGame: this.state.knownGame });
    }
  }

  /** @param {Seat} seat */
  #isInSoughtRoom(seat) {
    const { room, variant } = this.seek;
    if (room === undefined || seat.variant !== variant) return false;
    return recallSeek(this.#context.storage, seat.game)?.room === room;
  }
}
