// Draws the dialog of the visitor's name.

import { byId, element, inputById, setText } from "./dom.js";
import { copyText, drawLink } from "./links.js";

/** @import { NameView } from "./types.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("name-dialog"));
/** It is aborted when the dialog closes, so that nothing is begun after Cancel. */
let opened = new AbortController();

byId("cancel-rename").addEventListener("click", closeNameDialog);
byId("own-page").addEventListener("click", closeNameDialog);
dialog.addEventListener("cancel", () => opened.abort());

/** @param {NameView} view */
export function openNameDialog(view) {
  opened = new AbortController();
  const { signal } = opened;
  inputById("name").value = view.name;
  byId("own-page").setAttribute("href", view.pageAddress);
  onSubmit("rename", () => view.rename(inputById("name").value, signal));
  onSubmit("use-token", () => {
    view.useToken(inputById("other-name").value, inputById("other-token").value.trim(), signal);
  });

  drawSharing(view);
  const buttons = view.others.map(({ label, run }) => element("button", { onclick: run }, label));
  byId("other-names").replaceChildren(...buttons);
  byId("others").hidden = buttons.length === 0;
  for (const folded of dialog.querySelectorAll("details")) {
    folded.open = false;
  }

  showInNameDialog("");
  dialog.showModal();
  inputById("name").select();
}

/** @param {string} text */
export function showInNameDialog(text) {
  setText(byId("name-news"), text);
  if (text) byId("name-news").scrollIntoView({ block: "nearest" });
}

export function closeNameDialog() {
  opened.abort();
  dialog.close();
}

/**
 * The secret link is drawn only once it is asked for.
 * @param {NameView} view
 */
function drawSharing({ link, token }) {
  const sharing = /** @type {HTMLDetailsElement} */ (byId("sharing"));
  sharing.hidden = !link;
  sharing.ontoggle = () => {
    drawLink(inputById("name-link"), byId("name-qr"), sharing.open ? link : undefined);
    inputById("token").value = sharing.open ? token : "";
    setText(byId("copy-name-link"), "Copy link");
  };
  byId("copy-name-link").onclick = () => {
    if (link && copyText(link)) setText(byId("copy-name-link"), "Link copied");
  };
}

/**
 * @param {string} id
 * @param {() => void} handler
 */
function onSubmit(id, handler) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    handler();
  };
}
