// The page's address and the tab's history, where the session's state outlives a reload.
//
// The number of a game is in the address, so that it can be shared. The rest of the state is
// private to the history entry.

/** @import { Series, SessionState } from "./session/types.js" */

/**
 * The state as a history entry holds it. A tab can stay open through an upgrade of the server, so
 * the fields keep the names that they were released with.
 * @typedef {object} Entry
 * @property {SessionState["identity"]} [who]
 * @property {SessionState["seek"]} [wish]
 * @property {SessionState["me"]} [me]
 * @property {SessionState["opening"]} [opening]
 * @property {Omit<Series, "lastGame"> & {counted: number}} [series] `counted` is `lastGame`.
 */

/** @type {(() => void) | undefined} */
let navigationListener;

/**
 * The page's own address, with another query.
 * @param {Record<string, string | number>} query
 */
export function addressWith(query) {
  const url = new URL(location.pathname, location.href);
  for (const [key, value] of Object.entries(query)) {
    url.searchParams.set(key, `${value}`);
  }
  return url.href;
}

/**
 * @param {string} key
 * @returns {string | undefined} Nothing, if the value is missing or blank.
 */
export function queryValue(key) {
  const value = new URLSearchParams(location.search).get(key)?.trim();
  return value || undefined;
}

/**
 * Has `listener` called after each `navigate`, and after Back and Forward.
 * @param {() => void} listener
 */
export function onNavigation(listener) {
  navigationListener = listener;
  addEventListener("popstate", listener);
}

/**
 * Goes to another address of the page without loading it again.
 * @param {string} address
 */
export function navigate(address) {
  history.pushState({}, "", address);
  navigationListener?.();
  scrollTo(0, 0);
}

/**
 * What the address asks for, and what its history entry remembers.
 * @returns {SessionState}
 */
export function loadState() {
  const state = stateOf(history.state ?? {});

  const game = queryValue("game");
  if (game) state.game = Number(game);

  const room = queryValue("room");
  if (room) {
    state.seek = { room };
  } else if (new URLSearchParams(location.search).has("anyone")) {
    state.seek = {};
  }
  return state;
}

/**
 * Updates the present history entry.
 * @param {SessionState} state
 */
export function saveState(state) {
  const entry = entryOf(state);
  // Safari throws if an entry is replaced too often.
  if (JSON.stringify(entry) === JSON.stringify(history.state)) return;
  history.replaceState(entry, "");
}

/**
 * Goes to the address of `state`, so that Back returns to the present one.
 * @param {SessionState} state
 */
export function pushAddress(state) {
  history.pushState(entryOf(state), "", addressOf(state));
}

/**
 * Puts the address of `state` in the place of the present one.
 * @param {SessionState} state
 */
export function replaceAddress(state) {
  history.replaceState(entryOf(state), "", addressOf(state));
}

/** @param {SessionState} state */
function addressOf({ game, seek }) {
  if (game !== undefined) return addressWith({ game });
  if (seek?.room) return addressWith({ room: seek.room });
  return addressWith({});
}

/**
 * @param {SessionState} state
 * @returns {Entry}
 */
function entryOf({ identity, seek, me, opening, series }) {
  const entry = { who: identity, wish: seek, me, opening };
  if (!series) return entry;
  const { lastGame, ...points } = series;
  return { ...entry, series: { ...points, counted: lastGame } };
}

/**
 * @param {Entry} entry
 * @returns {SessionState}
 */
function stateOf({ who, wish, me, opening, series }) {
  const state = { identity: who, seek: wish, me, opening };
  if (!series) return state;
  const { counted, ...points } = series;
  return { ...state, series: { ...points, lastGame: counted } };
}
