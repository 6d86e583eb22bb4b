// The visitor's commands about names. Each asks the server first, and loses no name.

import { tryHello } from "./connection.js";

/** @import { PlayerDetails, Renamed, ServerError } from "../protocol.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Identities } from "./identity.js" */
/** @import { Identity, NameOutcome } from "./types.js" */

export class Names {
  #openSocket;
  #connection;
  #identities;

  /**
   * @param {() => WebSocket} openSocket
   * @param {Connection} connection
   * @param {Identities} identities
   */
  constructor(openSocket, connection, identities) {
    this.#openSocket = openSocket;
    this.#connection = connection;
    this.#identities = identities;
  }

  /** The name that this tab plays under. */
  get own() {
    return this.#identities.inUse;
  }

  get others() {
    return this.#identities.others();
  }

  /**
   * Changes the name, which keeps its rating, games and seats.
   * @param {string} name
   * @param {AbortSignal} signal Withdraws the request, unless it has been sent.
   * @returns {Promise<NameOutcome>}
   */
  async rename(name, signal) {
    // A line that has only stalled would deliver it long after the visitor had given up.
    const isAlive = await new Promise((resolve) => this.#connection.confirm(resolve));
    if (!isAlive || signal.aborted) return { type: "noAnswer" };

    /** @type {Renamed | ServerError | undefined} */
    const reply = await this.#request({ type: "rename", name });
    if (!reply) return { type: "noAnswer" };
    if (reply.type === "error") return { type: "refused", error: reply };
    return { type: "accepted", identity: this.own };
  }

  /**
   * Finds the name that a number and its token stand for. It claims no new one.
   * @param {{id: number, token: string}} key
   * @returns {Promise<NameOutcome>}
   */
  async find({ id, token }) {
    const reply = await tryHello(this.#openSocket, { player_id: id, token });
    if (!reply) return { type: "noAnswer" };
    if (reply.type === "error") return { type: "refused", error: reply };
    return { type: "accepted", identity: { name: reply.name, token, id } };
  }

  /**
   * As `find`, for a name and its token.
   * @param {string} name
   * @param {string} token
   * @returns {Promise<NameOutcome>}
   */
  async findByName(name, token) {
    /** @type {PlayerDetails | ServerError | undefined} */
    const reply = await this.#request({ type: "player", name });
    if (!reply) return { type: "noAnswer" };
    if (reply.type === "error") return { type: "refused", error: reply };
    // A name that nobody has claimed has no number, and no name has the number 0.
    return this.find({ id: reply.player_id ?? 0, token });
  }

  /**
   * Plays under another name from the next `Session.open` on. The present one is kept.
   * @param {Identity} identity
   */
  switchTo(identity) {
    this.#identities.choose(identity);
  }

  /**
   * @template {Renamed | PlayerDetails | ServerError} Reply
   * @param {object} message
   * @returns {Promise<Reply | undefined>}
   */
  #request(message) {
    return new Promise((resolve) => {
      const onReply = (/** @type {Reply} */ reply) => resolve(reply);
      this.#connection.request(message, onReply, () => resolve(undefined));
    });
  }
}
