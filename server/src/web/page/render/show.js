// Puts the show over the page, and takes it away again.

import { Show } from "../show/show.js";
import { byId } from "./dom.js";

/** @import { ShowData } from "../show/types.js" */

/** @type {Show | undefined} */
let show;

/**
 * @param {ShowData} data
 * @param {{label: string, run(): void}} exit
 */
export function drawShow(data, exit) {
  if (show) {
    show.update(data);
    return;
  }
  show = new Show(data, exit);
  byId("tournament").replaceChildren(show.element);
  document.body.classList.add("has-show");
}

export function closeShow() {
  show?.close();
  show = undefined;
  document.body.classList.remove("has-show");
}
