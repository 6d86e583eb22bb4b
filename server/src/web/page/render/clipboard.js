// Copies a link to the clipboard.

import { byId, element } from "./dom.js";
import { showNotice } from "./notice.js";

/** @param {string} link */
export function copyLink(link) {
  // Over plain HTTP there is no `navigator.clipboard`. The older way works everywhere.
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const source = element("input", { value: link, readOnly: true });
  byId("actions").after(source);
  source.select();
  const isCopied = document.execCommand("copy");
  source.remove();
  focused.focus();
  showNotice(isCopied ? "Link copied." : `Copy this link: ${link}`);
}
