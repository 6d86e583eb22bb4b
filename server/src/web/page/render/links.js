// Hands links and commands to the visitor: the invite link, the tips, and the clipboard.

import { byId, element, inputById } from "./dom.js";
import { showNotice } from "./header.js";

/** @import { Tip } from "./types.js" */

const linkField = inputById("invite-link");
const qrCode = byId("invite-qr");

linkField.addEventListener("focus", () => linkField.select());
// The server refuses to draw a very long link.
qrCode.addEventListener("error", () => {
  qrCode.hidden = true;
});

/** @param {string | undefined} link */
export function drawInviteLink(link) {
  linkField.hidden = !link;
  qrCode.hidden = !link;
  if (!link) return;
  linkField.value = link;
  qrCode.setAttribute("src", `assets/qr.svg?link=${encodeURIComponent(link)}`);
}

/** @param {Tip[]} tips */
export function drawTips(tips = []) {
  byId("tips").replaceChildren(...tips.map(tipParagraph));
}

/** @param {Tip} tip */
function tipParagraph({ text, command, isWarning }) {
  // Each flag gets a span, so that a line breaks between flags and not inside one.
  const code = element("code", {});
  for (const part of command.split(/ (?=--)/)) {
    if (code.hasChildNodes()) code.append(" ");
    code.append(element("span", {}, part));
  }
  return element("p", { className: isWarning ? "warning" : "" }, text, code);
}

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
