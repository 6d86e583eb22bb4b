// The leaderboard of people, or that of bots.

import { addressWith, loadPlace, savePlace } from "../../address.js";
import { drawList, isPointedAt } from "../../render/lists.js";
import { ratingExplanation, ratingText, recordText, shownName } from "../../wording.js";

/** @import { Leader } from "../../protocol.js" */
/** @import { Row } from "../../render/types.js" */
/** @import { Session } from "../../session/session.js" */
/** @import { Variant } from "../../variants/types.js" */

const FIRST_ROWS = 8;
/** Each request for more makes the list this many times as long. */
const GROWTH = 5;

const BOARDS = {
  people: { kind: "human", heading: "Best people", emptyText: "Finish a game to be the first." },
  bots: { kind: "bot", heading: "Best bots", emptyText: "No bot has played yet." },
};

export class Leaders {
  #session;
  #variant;
  #id;
  #length;

  /**
   * @param {Session} session
   * @param {Variant} variant
   * @param {keyof typeof BOARDS} id
   */
  constructor(session, variant, id) {
    this.#session = session;
    this.#variant = variant;
    this.#id = id;
    this.#length = loadPlace()[id] ?? FIRST_ROWS;
  }

  /** Rows change places, which they must not do under the pointer. */
  refresh() {
    if (!isPointedAt(this.#id)) this.load();
  }

  load() {
    const { kind, heading, emptyText } = BOARDS[this.#id];
    const length = this.#length;
    const variant = this.#variant.name;
    // One more than is shown tells whether there are more.
    this.#session.query({ type: "leaderboard", kind, variant, limit: length + 1 }, (reply) => {
      if (reply.type === "error") return;
      drawList(this.#id, {
        heading: this.#variant.heading(heading),
        rows: reply.players.slice(0, length).map((leader, index) => this.#row(leader, index + 1)),
        emptyText,
        showMore: reply.players.length > length ? () => this.#showMore() : undefined,
      });
    });
  }

  #showMore() {
    this.#length *= GROWTH;
    savePlace({ [this.#id]: this.#length });
    this.load();
  }

  /**
   * @param {Leader} leader
   * @param {number} rank
   * @returns {Row}
   */
  #row(leader, rank) {
    return {
      address: addressWith({ player: leader.name, variant: this.#variant.name }),
      icon: rank,
      text: shownName(leader.name, this.#variant),
      detail: recordText(leader),
      value: ratingText(leader),
      tooltip: ratingExplanation(leader),
      isYou: leader.name === this.#session.names.own.name,
    };
  }
}
