// Hands links and commands to the visitor: the invite link, the tips, and the clipboard.

import { byId, element, inputById } from "./dom.js";

/** @import { Tip } from "./types.js" */

/** @param {string | undefined} link */
export function drawInviteLink(link) {
  drawLink(inputById("invite-link"), byId("invite-qr"), link);
}

/**
 * Shows a link as text and as a QR code.
 * @param {HTMLInputElement} field
 * @param {HTMLElement} image
 * @param {string | undefined} link
 */
export async function drawLink(field, image, link) {
  field.hidden = !link;
  field.value = link ?? "";
  field.onfocus = () => field.select();
  image.hidden = !link;
  image.removeAttribute("src");
  if (!link) return;

  const code = await qrImage(link);
  if (field.value !== link) return;
  image.hidden = !code;
  if (code) image.setAttribute("src", code);
}

/**
 * The address of an image of a link's QR code. A link can hold a token, so it goes in the body: a
 * proxy may log the address and the headers.
 * @param {string} link
 * @returns {Promise<string | undefined>} Nothing, if the link is too long or the server is away.
 */
export async function qrImage(link) {
  try {
    const response = await fetch("assets/qr.svg", { method: "POST", body: link });
    if (!response.ok) return undefined;
    return `data:image/svg+xml,${encodeURIComponent(await response.text())}`;
  } catch {
    return undefined;
  }
}

/** @param {Tip[]} tips */
export function drawTips(tips = []) {
  byId("tips").replaceChildren(...tips.map(tipParagraph));
}

/** @param {Tip} tip */
export function tipParagraph({ text, command, isWarning }) {
  if (!command) return element("p", {}, text);
  // Each flag gets a span, so that a line breaks between flags and not inside one.
  const code = element("code", {});
  for (const part of command.split(/ (?=--)/)) {
    if (code.hasChildNodes()) code.append(" ");
    code.append(element("span", {}, part));
  }
  return element("p", { className: isWarning ? "warning" : "" }, text, code);
}

/**
 * @param {string} text
 * @returns {boolean} Whether it is on the clipboard.
 */
export function copyText(text) {
  // Over plain HTTP there is no `navigator.clipboard`. The older way works everywhere.
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const source = element("input", { value: text, readOnly: true });
  // While a dialog is open, nothing outside it can be selected.
  (document.querySelector("dialog[open]") ?? byId("actions")).append(source);
  source.select();
  const isCopied = document.execCommand("copy");
  source.remove();
  focused.focus();
  return isCopied;
}
