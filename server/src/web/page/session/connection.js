// The connection to the server. It says hello, matches replies to requests, notices a dead socket
// and comes back by itself.

/** @import { Message, ServerError, Welcome } from "../protocol.js" */
/** @import { Identity } from "./types.js" */

/**
 * @typedef {object} Owner
 * @property {() => Identity} identity Asked anew for each socket.
 * @property {(message: Message) => void} onMessage Also called for a reply, after its `onReply`.
 * @property {() => void} onNameRefused
 * @property {(error: ServerError | undefined) => void} onLost Called after each failed attempt too.
 */

/** A silent server is pinged after this time, and given up after as much again. */
const SILENCE_MS = 10_000;
/** How long the server has to answer when there is reason to doubt the socket. */
const CHECK_MS = 3000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;

export class Connection {
  #openSocket;
  #owner;
  /** @type {WebSocket | undefined} */
  #socket;
  #isOnline = false;
  /** There is one thing to wait for at a time: a message, a pong or the next attempt. */
  #timer = 0;
  /** How many attempts have failed since the last welcome. */
  #failures = 0;
  /**
   * Why the server has closed or refused a socket since the last welcome, if it has said.
   * @type {ServerError | undefined}
   */
  #closingError;
  #lastRequestId = 0;
  /**
   * Who waits for a reply, by the id of the request.
   * @type {Map<number, (reply: Message) => void>}
   */
  #requests = new Map();

  /**
   * @param {() => WebSocket} openSocket
   * @param {Owner} owner
   */
  constructor(openSocket, owner) {
    this.#openSocket = openSocket;
    this.#owner = owner;
  }

  /** Whether the server has welcomed the present socket. */
  get isOnline() {
    return this.#isOnline;
  }

  /** Closes the old socket, which ends its seeks, seats and watches, and opens a new one. */
  reconnect() {
    this.close();
    this.#socket = openAndSayHello(this.#openSocket, this.#owner.identity());
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#retry();
    this.#setTimer(SILENCE_MS, () => this.#retry());
  }

  /** Finds out soon whether the socket is alive, and replaces it if not. */
  check() {
    if (this.#isOnline) {
      this.#ping(CHECK_MS);
    } else {
      this.reconnect();
    }
  }

  close() {
    if (this.#socket) {
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
    }
    clearTimeout(this.#timer);
    this.#isOnline = false;
    this.#requests.clear();
  }

  /**
   * While offline, the message is dropped: the next socket starts from the server's state.
   * @param {object} message
   */
  send(message) {
    if (this.#isOnline) this.#socket?.send(JSON.stringify(message));
  }

  /**
   * Sends a message with a `request_id`, and calls `onReply` with the reply that has the same.
   * @template {Message} Reply
   * @param {object} message
   * @param {(reply: Reply) => void} onReply
   */
  request(message, onReply) {
    if (!this.#isOnline) return;
    this.#lastRequestId += 1;
    this.#requests.set(this.#lastRequestId, (reply) => onReply(/** @type {Reply} */ (reply)));
    this.send({ ...message, request_id: this.#lastRequestId });
  }

  /** @param {Message} message */
  #receive(message) {
    this.#setTimer(SILENCE_MS, () => this.#ping(SILENCE_MS));

    if (message.type === "error" && (!this.#isOnline || message.code === "shutting_down")) {
      this.#onClosingError(message);
      return;
    }
    if (message.type === "welcome") {
      this.#isOnline = true;
      this.#failures = 0;
      this.#closingError = undefined;
    }
    for (const id of this.#requestsAnsweredBy(message)) {
      const onReply = this.#requests.get(id);
      this.#requests.delete(id);
      onReply?.(message);
    }
    this.#owner.onMessage(message);
  }

  /**
   * @param {Message} message
   * @returns {number[]}
   */
  #requestsAnsweredBy(message) {
    if ("request_id" in message && message.request_id !== undefined) return [message.request_id];
    // The server cannot give the id of a line that it could not read, such as one that is too long.
    if (message.type === "error" && message.game === undefined) return [...this.#requests.keys()];
    return [];
  }

  /** @param {ServerError} error The server closes the socket after it. */
  #onClosingError(error) {
    if (error.code === "name_taken" || error.code === "bad_name") {
      this.#owner.onNameRefused();
    } else {
      this.#closingError = error;
    }
  }

  /** @param {number} timeoutMs */
  #ping(timeoutMs) {
    this.send({ type: "ping" });
    this.#setTimer(timeoutMs, () => this.#retry());
  }

  #retry() {
    this.close();
    const longestPause = Math.min(FIRST_RETRY_MS * 2 ** this.#failures, LONGEST_RETRY_MS);
    this.#failures += 1;
    // The pause is random, so that a class does not come back all at once.
    const pause = longestPause * (0.5 + Math.random() / 2);
    this.#setTimer(pause, () => this.reconnect());
    this.#owner.onLost(this.#closingError);
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #setTimer(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}

/**
 * Says hello on a socket of its own, so that a refusal disturbs no game.
 * @param {() => WebSocket} openSocket
 * @param {Identity} identity
 * @returns {Promise<Welcome | ServerError | undefined>} Nothing, if the server does not answer.
 */
export function tryIdentity(openSocket, identity) {
  return new Promise((resolve) => {
    const socket = openAndSayHello(openSocket, identity);
    socket.onclose = () => resolve(undefined);
    socket.onmessage = (event) => {
      resolve(JSON.parse(event.data));
      socket.close();
    };
  });
}

/**
 * @param {() => WebSocket} openSocket
 * @param {Identity} identity
 */
function openAndSayHello(openSocket, { name, token }) {
  const socket = openSocket();
  const hello = { type: "hello", protocol: 1, kind: "human", name, token };
  socket.onopen = () => socket.send(JSON.stringify(hello));
  return socket;
}
