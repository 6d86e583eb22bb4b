// The connection to the server. It says hello, matches replies to requests, notices a dead socket
// and comes back by itself.

/** @import { Hello, Message, ServerError, Welcome } from "../protocol.js" */
/** @import { KeyValueStorage } from "./types.js" */

/**
 * @typedef {object} Owner
 * @property {() => Hello} hello Asked anew for each socket.
 * @property {() => boolean} isUrgent Whether a game runs or may start, so that each second counts.
 * @property {(message: Message) => void} onMessage Also called for a reply, after its `onReply`.
 * @property {() => void} onNameRefused
 * @property {(error: ServerError | undefined) => void} onLost Called after each failed attempt too.
 */

/** The inbox is asked for this often, which also shows whether the socket is alive. */
const INBOX_MS = 3000;
/** How long the server has to answer when it is urgent, and otherwise. */
const SHORT_PATIENCE_MS = 4000;
const LONG_PATIENCE_MS = 10_000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;

export class Connection {
  #openSocket;
  #tabStorage;
  #owner;
  /** @type {WebSocket | undefined} */
  #socket;
  #isOnline = false;
  /** The timer for the next inbox while online, and for the next attempt while offline. */
  #stepTimer = 0;
  /**
   * It gives the socket up, unless some message comes first.
   * @type {number | undefined}
   */
  #answerTimer;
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
   * @type {Map<number, {onReply(reply: Message): void, onLost?(): void}>}
   */
  #requests = new Map();
  /**
   * Who waits for a pong, oldest first.
   * @type {((hasArrived: boolean) => void)[]}
   */
  #confirmations = [];

  /**
   * @param {() => WebSocket} openSocket
   * @param {KeyValueStorage} tabStorage
   * @param {Owner} owner
   */
  constructor(openSocket, tabStorage, owner) {
    this.#openSocket = openSocket;
    this.#tabStorage = tabStorage;
    this.#owner = owner;
  }

  /** Whether the server has welcomed the present socket. */
  get isOnline() {
    return this.#isOnline;
  }

  /**
   * Opens a new socket. The server may not have noticed that the old one is dead, so it is told to
   * close that, which ends its seeks and frees its seats.
   */
  reconnect() {
    this.close();
    const replaces = Number(this.#tabStorage.load("connection")) || undefined;
    this.#socket = openAndSayHello(this.#openSocket, { ...this.#owner.hello(), replaces });
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#retry();
    this.#expectAnswer(this.#failures === 0 ? SHORT_PATIENCE_MS : LONG_PATIENCE_MS);
  }

  /** Finds out soon whether the socket is alive, and replaces it if not. */
  check() {
    if (this.#isOnline) {
      this.confirm(() => {});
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
    clearTimeout(this.#stepTimer);
    this.#stopExpectingAnswer();
    this.#isOnline = false;

    for (const { onLost } of this.#requests.values()) {
      onLost?.();
    }
    this.#requests.clear();
    for (const onAnswer of this.#confirmations.splice(0)) {
      onAnswer(false);
    }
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
   * @param {() => void} [onLost] Called instead, if there is no connection or it ends first.
   */
  request(message, onReply, onLost) {
    if (!this.#isOnline) {
      onLost?.();
      return;
    }
    this.#lastRequestId += 1;
    this.#requests.set(this.#lastRequestId, { onReply, onLost });
    this.send({ ...message, request_id: this.#lastRequestId });
  }

  /**
   * Finds out whether all that was sent has arrived. Replies keep their order, so a pong says so.
   * @param {(hasArrived: boolean) => void} onAnswer
   */
  confirm(onAnswer) {
    if (!this.#isOnline) {
      onAnswer(false);
      return;
    }
    this.#confirmations.push(onAnswer);
    this.send({ type: "ping" });
    this.#stopExpectingAnswer();
    this.#expectAnswer(SHORT_PATIENCE_MS);
  }

  askForInbox() {
    this.send({ type: "inbox" });
    this.#expectAnswer(this.#owner.isUrgent() ? SHORT_PATIENCE_MS : LONG_PATIENCE_MS);
    this.#scheduleInbox();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "error" && (!this.#isOnline || closesSocket(message))) {
      this.#onClosingError(message);
      return;
    }
    this.#stopExpectingAnswer();
    if (message.type === "welcome") this.#onWelcome(message);
    if (message.type === "pong") this.#confirmations.shift()?.(true);
    for (const id of this.#requestsAnsweredBy(message)) {
      const request = this.#requests.get(id);
      this.#requests.delete(id);
      request?.onReply(message);
    }
    this.#owner.onMessage(message);
  }

  /** @param {Welcome} welcome */
  #onWelcome(welcome) {
    this.#isOnline = true;
    this.#failures = 0;
    this.#closingError = undefined;
    this.#tabStorage.save("connection", `${welcome.connection_id}`);
    this.#scheduleInbox();
  }

  /**
   * @param {Message} message
   * @returns {number[]}
   */
  #requestsAnsweredBy(message) {
    if ("request_id" in message && message.request_id !== undefined) return [message.request_id];
    // The server cannot give the id of a line that it could not read, such as one that is too long.
    const isAboutNothing =
      message.type === "error" && message.game === undefined && message.tournament === undefined;
    return isAboutNothing ? [...this.#requests.keys()] : [];
  }

  /** @param {ServerError} error The server closes the socket after it. */
  #onClosingError(error) {
    if (error.code === "name_taken" || error.code === "bad_name") {
      this.#owner.onNameRefused();
    } else if (error.code !== "replaced") {
      this.#closingError = error;
    }
  }

  #scheduleInbox() {
    clearTimeout(this.#stepTimer);
    this.#stepTimer = setTimeout(() => this.askForInbox(), INBOX_MS);
  }

  /** @param {number} patienceMs It counts from the oldest question that has no answer. */
  #expectAnswer(patienceMs) {
    this.#answerTimer ??= setTimeout(() => this.#retry(), patienceMs);
  }

  #stopExpectingAnswer() {
    clearTimeout(this.#answerTimer);
    this.#answerTimer = undefined;
  }

  #retry() {
    this.close();
    const longestPause = Math.min(FIRST_RETRY_MS * 2 ** this.#failures, LONGEST_RETRY_MS);
    this.#failures += 1;
    // The pause is random, so that a class does not come back all at once.
    const pause = longestPause * (0.5 + Math.random() / 2);
    this.#stepTimer = setTimeout(() => this.reconnect(), pause);
    this.#owner.onLost(this.#closingError);
  }
}

/**
 * Whether the server closes the socket after this error. A copy of this tab has its storage too,
 * and so replaces its connection, once.
 * @param {ServerError} error
 */
function closesSocket({ code, game }) {
  return code === "shutting_down" || (code === "replaced" && game === undefined);
}

/**
 * Says hello on a socket of its own, so that a refusal disturbs no game.
 * @param {() => WebSocket} openSocket
 * @param {Hello} hello
 * @returns {Promise<Welcome | ServerError | undefined>} Nothing, if the server does not answer.
 */
export function tryHello(openSocket, hello) {
  return new Promise((resolve) => {
    const socket = openAndSayHello(openSocket, hello);
    const timer = setTimeout(finish, LONG_PATIENCE_MS);
    socket.onclose = () => finish();
    socket.onmessage = (event) => finish(JSON.parse(event.data));

    /** @param {Welcome | ServerError} [reply] */
    function finish(reply) {
      clearTimeout(timer);
      socket.close();
      resolve(reply);
    }
  });
}

/**
 * @param {() => WebSocket} openSocket
 * @param {Hello} hello
 */
function openAndSayHello(openSocket, hello) {
  const socket = openSocket();
  const message = { type: "hello", protocol: 1, kind: "human", variants: ["ultimate"], ...hello };
  socket.onopen = () => socket.send(JSON.stringify(message));
  return socket;
}
