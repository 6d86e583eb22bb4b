// The visitor's request to host a tournament. Each new connection asks again, until it is answered.

/** @import { Message, ServerError, Terms, Tournament } from "../protocol.js" */
/** @import { Connection } from "./connection.js" */

export class Hosting {
  /** @type {Terms | undefined} */
  #terms;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @param {Terms} terms The tournament's overview follows, or `hostingRefused`. */
  ask(terms) {
    if (this.#terms) return;
    this.#terms = terms;
    this.onConnected();
  }

  forget() {
    this.#terms = undefined;
  }

  onConnected() {
    if (this.#terms) this.#connection.send({ type: "host", ...this.#terms });
  }

  /**
   * @param {Message} message
   * @returns {message is Tournament | ServerError}
   */
  isAnsweredBy(message) {
    const isRefusal = message.type === "error" && message.request_id === undefined;
    return this.#terms !== undefined && (isRefusal || message.type === "tournament");
  }
}
