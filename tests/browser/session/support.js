// A session without a browser or a server, and the messages with which tests play the server.

import { afterEach, beforeEach, mock } from "node:test";

import { Session } from "../../../server/src/web/page/session/session.js";

export const X = 1;
export const O = 2;
export const ADA = { name: "ada", token: "the-secret-token-of-ada" };
export const OWN_MS = 300_000;
export const OPPONENT_MS = 10_000;

const EMPTY_INBOX = { seats: [], rematches: [], challenges: [] };

beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

function storageIn(map) {
  return { load: (key) => map.get(key) ?? null, save: (key, value) => map.set(key, value) };
}

/** A browser's tab with a session in it, seen from the server's end of its sockets. */
export class Tab {
  sockets = [];
  events = [];

  /** What the server would list as the name's last finished game, and its inbox. */
  lastFinished;
  inbox = { ...EMPTY_INBOX };

  constructor(state = {}, stored = new Map(Object.entries(ADA)), storedInTab = new Map()) {
    this.stored = stored;
    this.storedInTab = storedInTab;
    const storage = { browser: storageIn(stored), tab: storageIn(storedInTab) };
    this.session = new Session(() => this.#openSocket(), storage);
    this.session.subscribe((event) => this.events.push(event));
    this.session.open(state);
  }

  #openSocket() {
    const socket = {
      sent: [],
      isClosed: false,
      send: (text) => socket.sent.push(JSON.parse(text)),
      close: () => {
        socket.isClosed = true;
      },
    };
    this.sockets.push(socket);
    return socket;
  }

  get socket() {
    return this.sockets.at(-1);
  }

  get activity() {
    return this.session.activity;
  }

  get msLeft() {
    const { deadline } = this.activity.game;
    return deadline === undefined ? undefined : deadline - Date.now();
  }

  /** What the newest socket has sent since the last call. */
  takeSent() {
    return this.socket.sent.splice(0);
  }

  /** Answers the pings, and the questions that the session asks by itself. Returns the rest. */
  answerRoutine() {
    const rest = [];
    while (this.socket.sent.length > 0) {
      const message = this.socket.sent.shift();
      const reply = this.#routineReplyTo(message);
      if (reply) {
        this.receive(reply);
      } else {
        rest.push(message);
      }
    }
    return rest;
  }

  #routineReplyTo({ type, player, request_id }) {
    if (type === "ping") return { type: "pong" };
    if (type === "inbox") return { type, name: this.session.names.own.name, ...this.inbox };
    if (type !== "games" || !player) return undefined;
    return { type, request_id, games: this.lastFinished ? [{ game: this.lastFinished }] : [] };
  }

  lastEvent(type) {
    return this.events.findLast((event) => event.type === type);
  }

  receive(...messages) {
    for (const message of messages) this.socket.onmessage({ data: JSON.stringify(message) });
  }

  /** Accepts the newest socket, and returns its hello. */
  welcome(...seats) {
    this.socket.onopen();
    const [hello] = this.takeSent();
    const ids = { player_id: 7, connection_id: 100 + this.sockets.length };
    this.inbox.seats = seats;
    this.receive({ type: "welcome", name: hello.name, seats, ...ids });
    return hello;
  }

  /** Breaks the connection, and waits for the next socket. */
  drop() {
    this.socket.onclose();
    mock.timers.tick(3000);
  }

  reload() {
    this.session.disconnect();
    return new Tab(structuredClone(this.session.state), this.stored, this.storedInTab);
  }
}

export const player = (name, rating = 1500) => ({ name, kind: "human", rating, provisional: true });
export const seat = (game, me, connected = false) => ({ game, me, connected });
export const opponent = (game, status, fields) => ({ type: "opponent", game, status, ...fields });
export const inbox = (fields) => ({ type: "inbox", name: "ada", ...EMPTY_INBOX, ...fields });
export const error = (code, fields) => ({ type: "error", code, message: code, ...fields });

export function start(game, me, fields) {
  const players = { you: player("ada"), opponent: player("bob") };
  const times = { time_ms: me === X ? OWN_MS : OPPONENT_MS, opponent_ms: OPPONENT_MS };
  return { type: "start", game, me, moves: [], ...players, ...times, ...fields };
}

/** `rows` is a board such as "O.. .X. ...". */
export function invitation(game, rows = "... ... ...") {
  const board = rows.split(" ").map((row) => [...row].map((cell) => ".XO".indexOf(cell)));
  const ply = board.flat().filter(Boolean).length;
  return { type: "invitation", game, ply, time_ms: OWN_MS, board };
}

export function position(game, x, o) {
  return { type: "position", game, x, o, moves: [] };
}

export function gameOver(game, winner, fields) {
  const reason = winner ? "resigned" : "board_full";
  return { type: "game_over", game, winner, reason, moves: [], ...fields };
}

/** A tab that is to make the first move of game 1. */
export function tabInGame(seek = { room: "den" }) {
  const tab = new Tab({ seek });
  tab.welcome();
  tab.answerRoutine();
  tab.receive(start(1, X, { house: seek.house, score: [0, 0] }), invitation(1));
  return tab;
}

/** A tab that has won game 1. Without a score, that is in no series. */
export function tabAfterGame(seek, result = { score: [1, 0] }) {
  const tab = tabInGame(seek);
  tab.lastFinished = 1;
  tab.receive(gameOver(1, X, result));
  return tab;
}
