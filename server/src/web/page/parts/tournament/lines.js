// The winning lines of classic games that have just ended, which the server is asked for.

import { redraw } from "../../render/render.js";

/** @import { ReviewReply, Square } from "../../protocol.js" */

export class WinningLines {
  /** @type {Map<string, Square[]>} */
  #byMoves = new Map();

  /**
   * It is empty until the answer has come.
   * @param {Square[]} moves
   */
  of(moves) {
    const key = moves.join(",");
    if (!this.#byMoves.has(key)) this.#load(key);
    return this.#byMoves.get(key) ?? [];
  }

  /** @param {string} moves */
  async #load(moves) {
    this.#byMoves.set(moves, []);
    try {
      /** @type {ReviewReply} */
      const reply = await (await fetch(`api/review?moves=${moves}`)).json();
      this.#byMoves.set(moves, reply.winning_squares);
      redraw();
    } catch {
      // The round's report will bring it.
    }
  }
}
