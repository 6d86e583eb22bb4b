// The connection to the server, which comes back by itself.

const SILENCE_MS = 10_000;
const AFTER_SLEEP_MS = 3000;
const LONGEST_PAUSE_MS = 3000;

/** @type {WebSocket | undefined} */
let socket;
/** @type {{who(): Identity, hear(message: Message): void, lost(): void}} */
let owner;
/** Pages come in the order in which they were asked for. @type {((page: Page) => void)[]} */
let askers = [];
let timer = 0;
let failures = 0;
let online = false;

export const isOnline = () => online;

/** @param {Identity} who */
export function dial(who) {
  const dialled = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));
  const hello = { type: "hello", protocol: 1, kind: "human", ...who };
  dialled.onopen = () => dialled.send(JSON.stringify(hello));
  return dialled;
}

/** Drops the old connection, and with it its seeks, seats and watches. */
export function connect(newOwner = owner) {
  owner = newOwner;
  hangUp();
  socket = dial(owner.who());
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = retry;
  after(SILENCE_MS, retry);
}

/** @param {object} message */
export function send(message) {
  if (online) socket?.send(JSON.stringify(message));
}

/**
 * @param {object} query
 * @param {(page: Page) => void} then
 */
export function ask(query, then) {
  if (online) askers.push(then);
  send(query);
}

/** @param {Message} message */
function receive(message) {
  after(SILENCE_MS, () => probe(SILENCE_MS));
  if (message.type === "welcome") [online, failures] = [true, 0];
  if (message.type === "games" || message.type === "leaderboard") askers.shift()?.(message);
  else owner.hear(message);
}

/** @param {number} patience */
function probe(patience) {
  send({ type: "ping" });
  after(patience, retry);
}

function retry() {
  hangUp();
  owner.lost();
  // At random, so that a class does not come back all at once.
  const pause = Math.min(200 * 2 ** failures++, LONGEST_PAUSE_MS);
  after(pause * (0.5 + Math.random() / 2), connect);
}

function hangUp() {
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  clearTimeout(timer);
  [online, askers] = [false, []];
}

/**
 * @param {number} ms
 * @param {() => void} act
 */
function after(ms, act) {
  clearTimeout(timer);
  timer = setTimeout(act, ms);
}

// A phone that has slept may hold a socket that is long dead.
function wake() {
  if (document.hidden) return;
  if (online) probe(AFTER_SLEEP_MS);
  else connect();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pagehide", hangUp);
