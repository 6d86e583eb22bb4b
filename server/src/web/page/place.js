// Where this tab is: its address, and what its history entry remembers.

/** @returns {Visit} */
export const visit = () => history.state ?? {};

/** @param {Visit} facts */
export const remember = (facts) => history.replaceState({ ...visit(), ...facts }, "");

/** @param {Record<string, string | number>} query */
export function address(query = {}) {
  const url = new URL(location.pathname, location.href);
  for (const [key, value] of Object.entries(query)) url.searchParams.set(key, `${value}`);
  return url.href;
}

/**
 * Opens another screen, on a new connection.
 * @param {string} url
 * @param {Visit} facts
 */
export function go(url, facts = {}, replace = false) {
  history[replace ? "replaceState" : "pushState"](facts, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

/**
 * @param {Wish} wish
 * @param {Visit} facts
 */
export const seek = (wish, facts = {}) =>
  go(address(wish.room ? { room: wish.room } : {}), { ...facts, wish });

/** @type {Action} */
export const HOME = { label: "New game", run: () => go(address()) };
