// The page's address and the tab's history, where the session's state outlives a reload.
//
// The number of a game and the code of a tournament are in the address, so that they can be shared.
// The rest of the state is private to the history entry.

/** @import { VariantName } from "./protocol.js" */
/** @import { Identity, SessionState } from "./session/types.js" */

/**
 * The state as a history entry holds it. A tab can stay open through an upgrade of the server, so
 * the fields keep the names that they were released with.
 * @typedef {object} EntryFields
 * @property {SessionState["identity"]} [who]
 * @property {SessionState["seek"]} [wish]
 * @property {Place} [place]
 * @typedef {EntryFields & Omit<SessionState, "identity" | "seek" | "game">} Entry
 */

/**
 * Where the visitor is on the screen: how far it is scrolled, the move in a review, and the length
 * of each list.
 * @typedef {Record<string, number | undefined>} Place
 */

/** @type {(() => void) | undefined} */
let navigationListener;

/**
 * The page's own address, with another query.
 * @param {Record<string, string | number | undefined>} query
 */
export function addressWith(query) {
  const url = new URL(location.pathname, location.href);
  for (const [key, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(key, `${value}`);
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
 * @param {string | null | undefined} text
 * @returns {VariantName} Whatever is not known is the classic game.
 */
export function variantName(text) {
  return text?.toLowerCase() === "ultimate" ? "ultimate" : undefined;
}

/**
 * The link that brings a name to another device. The token is in the fragment, which a browser
 * sends neither to a server nor in a `Referer`.
 * @param {Identity} identity
 */
export function nameLink({ id, token }) {
  return `${addressWith({})}#${new URLSearchParams({ player: `${id}`, token })}`;
}

/** Takes what `nameLink` has put into the address out of it, so that it is not passed on. */
export function takeNameFromAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const token = fields.get("token");
  if (token === null) return undefined;
  history.replaceState(null, "", location.pathname + location.search);
  return { id: Number(fields.get("player")) || 0, token };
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
  savePlace({ scroll: scrollY });
  history.pushState({}, "", address);
  navigationListener?.();
}

/**
 * The same, but Back does not return to the present address.
 * @param {string} address
 */
export function redirect(address) {
  history.replaceState({}, "", address);
  navigationListener?.();
}

/**
 * What the address asks for, and what its history entry remembers.
 * @returns {SessionState}
 */
export function loadState() {
  const { who, wish, me, variant, opening, role, wantsRematch, knownGame } = presentEntry();
  /** @type {SessionState} */
  const state = { identity: who, seek: wish, me, variant, opening, role, wantsRematch, knownGame };

  const game = queryValue("game");
  if (game) state.game = Number(game);
  state.tournament = queryValue("tournament");
  if (new URLSearchParams(location.search).has("show")) state.isShow = true;
  state.seek ??= seekInAddress();
  return state;
}

/**
 * Updates the present history entry.
 * @param {SessionState} state
 */
export function saveState(state) {
  saveEntry({ ...entryOf(state), place: presentEntry().place });
}

/** @returns {Place} */
export function loadPlace() {
  return presentEntry().place ?? {};
}

/** @param {Place} changes */
export function savePlace(changes) {
  saveEntry({ ...presentEntry(), place: { ...loadPlace(), ...changes } });
}

/**
 * Goes to the address of `state`, so that Back returns to the present one.
 * @param {SessionState} state
 */
export function pushAddress(state) {
  savePlace({ scroll: scrollY });
  history.pushState(entryOf(state), "", addressOf(state));
}

/**
 * Puts the address of `state` in the place of the present one.
 * @param {SessionState} state
 */
export function replaceAddress(state) {
  history.replaceState(entryOf(state), "", addressOf(state));
}

function seekInAddress() {
  const room = queryValue("room");
  const opponent = queryValue("vs");
  const variant = variantName(queryValue("variant"));
  if (room || opponent) return { room, opponent, variant };
  return new URLSearchParams(location.search).has("anyone") ? { variant } : undefined;
}

/** @param {SessionState} state */
function addressOf({ game, seek, tournament }) {
  if (tournament) return addressWith({ tournament, game });
  if (game !== undefined) return addressWith({ game });
  if (seek?.room) return addressWith({ room: seek.room, variant: seek.variant });
  if (seek?.opponent) return addressWith({ vs: seek.opponent, variant: seek.variant });
  return addressWith({});
}

/** @returns {Entry} */
function presentEntry() {
  return history.state ?? {};
}

/** @param {Entry} entry */
function saveEntry(entry) {
  // Safari throws if an entry is replaced too often.
  if (JSON.stringify(entry) === JSON.stringify(history.state)) return;
  history.replaceState(entry, "");
}

/**
 * @param {SessionState} state
 * @returns {Entry}
 */
function entryOf({ identity, seek, me, variant, opening, role, wantsRematch, knownGame }) {
  return { who: identity, wish: seek, me, variant, opening, role, wantsRematch, knownGame };
}
