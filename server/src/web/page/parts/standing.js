// A player's rating, rank and record, which it asks the server for.

import { ratingExplanation, ratingText, recordText } from "../wording.js";

/** @import { PlayerDetails, ServerError } from "../protocol.js" */
/** @import { StandingView } from "../render/types.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Variant } from "../variants/types.js" */

export class Standing {
  /**
   * The server's latest answer.
   * @type {PlayerDetails | ServerError | undefined}
   */
  reply;
  #session;
  #variant;

  /**
   * @param {Session} session
   * @param {Variant} variant
   */
  constructor(session, variant) {
    this.#session = session;
    this.#variant = variant;
  }

  /**
   * @param {string} name
   * @param {(player: PlayerDetails) => void} [onFound]
   */
  load(name, onFound) {
    this.#session.query({ type: "player", name, variant: this.#variant.name }, (reply) => {
      this.reply = reply;
      if (reply.type === "player") onFound?.(reply);
    });
  }

  /**
   * @param {string} heading
   * @returns {StandingView | undefined} Nothing before the first rated game.
   */
  view(heading) {
    if (this.reply?.type !== "player" || !this.reply.standing) return undefined;
    const { standing, rank } = this.reply;
    const among = standing.kind === "human" ? "people" : "bots";
    return {
      heading: this.#variant.heading(heading),
      rating: ratingText(standing),
      rank: `No. ${rank} among ${among}`,
      record: recordText(standing),
      explanation: ratingExplanation(standing),
    };
  }
}
