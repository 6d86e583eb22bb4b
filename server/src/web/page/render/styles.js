// Adds style sheets that the first screen does not need.

import { element } from "./dom.js";

/** @param {string[]} names Among the page's files. */
export function loadStyles(...names) {
  const loads = names.map((name) => {
    const href = new URL(`../${name}`, import.meta.url).href;
    return new Promise((onload, onerror) => {
      document.head.append(element("link", { rel: "stylesheet", href, onload, onerror }));
    });
  });
  return Promise.all(loads);
}
