// The next game after the visitor's own: who has asked for it, and how to ask.

import { otherMark } from "../notation.js";
import { askUnlessMissed, noteSeats } from "./missed.js";

/** @import { InboxMessage, Mark } from "../protocol.js" */
/** @import { Context } from "./activity.js" */
/** @import { Game } from "./game.js" */
/** @import { RematchStatus, SessionState } from "./types.js" */

export class Rematch {
  #isWanted = false;
  /** Whether the opponent has left since the visitor asked. */
  #opponentHasLeft = false;
  /** Outside a series, the offer belongs to the connection that played the game, for a minute. */
  #hasOffer = false;
  /** Whether a bot has been asked in vain. */
  #isDeclined = false;
  #game;
  #state;
  #context;

  /**
   * @param {Game} game
   * @param {SessionState & {me: Mark}} state
   * @param {Context} context
   */
  constructor(game, state, context) {
    this.#game = game;
    this.#state = state;
    this.#context = context;
  }

  /** @returns {RematchStatus} */
  get status() {
    if (this.#state.wantsRematch) return this.#opponentHasLeft ? "standing" : "asked";
    if (this.#isWanted) return "wanted";
    return this.#canAsk ? "open" : "off";
  }

  /** Whether the game was found in a room, where a new seek meets whoever has the link. */
  get isInRoom() {
    return this.#state.seek?.room !== undefined;
  }

  get #canAsk() {
    return this.#game.isInSeries ? !this.#isDeclined : this.#hasOffer;
  }

  get #opponent() {
    return this.#game.player(otherMark(this.#state.me));
  }

  ask() {
    this.#state.wantsRematch = true;
    this.#state.knownGame = undefined;
    askUnlessMissed(this.#context, this.#state, () => this.#sendRequest());
    this.#context.connection.check();
  }

  /** Seeks as the last game was found, which may bring another opponent. */
  seekAgain() {
    const seek = { ...this.#state.seek, variant: this.#state.variant };
    if (seek.house) seek.me = otherMark(this.#state.me);
    this.#context.goToSeek(seek);
  }

  onSeated() {
    this.#hasOffer = true;
  }

  /** A request ends with its connection, so each new one asks again. */
  onConnected() {
    this.#isWanted = false;
    this.#hasOffer = false;
    if (this.#state.wantsRematch) {
      askUnlessMissed(this.#context, this.#state, () => this.#sendRequest());
    }
  }

  /** @param {InboxMessage} inbox It knows of a request that was told to another tab. */
  onInbox({ seats, rematches }) {
    noteSeats(this.#state, seats);
    if (!this.#game.isInSeries) return;
    this.#isWanted = rematches.some((request) => request.game === this.#game.number);
  }

  /** @param {string} status */
  onOpponent(status) {
    if (status === "wants_rematch") this.#isWanted = true;
    if (status === "back") this.#opponentHasLeft = false;
    if (status === "left") this.#onLeft();
  }

  /** The offer is over, or the series has gone on without this tab. A seek finds the same opponent. */
  onRefused() {
    const { seek, variant } = this.#state;
    if (seek?.room || seek?.house) {
      this.seekAgain();
    } else if (this.#opponent.rating === undefined) {
      // A guest's name may be anybody's by now.
      this.#onLeft();
    } else {
      this.#context.goToSeek({ opponent: this.#opponent.name, variant });
    }
  }

  #sendRequest() {
    this.#opponentHasLeft = false;
    this.#context.connection.send({ type: "rematch", game: this.#game.number, wait: true });
  }

  #onLeft() {
    this.#isWanted = false;
    this.#hasOffer = false;
    if (!this.#state.wantsRematch || !this.#game.isLoaded) return;
    if (this.#game.isInSeries && this.#opponent.kind === "human") {
      this.#opponentHasLeft = true;
    } else {
      this.#state.wantsRematch = undefined;
      this.#isDeclined = true;
    }
  }
}
