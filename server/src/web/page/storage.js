// What the browser keeps: from one day to the next, and for as long as a tab is open.

const PREFIX = "ttt.";

export const browserStorage = guarded(() => localStorage);
export const tabStorage = guarded(() => sessionStorage);

/** @param {() => Storage} storage Even naming it throws where it is blocked. */
function guarded(storage) {
  /**
   * Stands in where storage is blocked or full, for as long as the page is open.
   * @type {Map<string, string>}
   */
  const unsaved = new Map();

  return {
    /** @param {string} key */
    load(key) {
      try {
        return unsaved.get(key) ?? storage().getItem(PREFIX + key);
      } catch {
        return null;
      }
    },

    /**
     * @param {string} key
     * @param {string} value
     */
    save(key, value) {
      try {
        storage().setItem(PREFIX + key, value);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}
