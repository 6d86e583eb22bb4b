// Draws the dialog that changes the visitor's name.

import { byId, inputById, setText } from "./dom.js";

/** @import { RenameFields } from "./types.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("rename"));
byId("cancel-rename").addEventListener("click", closeRenameDialog);

/**
 * @param {RenameFields} fields
 * @param {(entered: RenameFields) => void} onSave The dialog stays open, in case of a refusal.
 */
export function openRenameDialog({ name, token }, onSave) {
  inputById("name").value = name;
  inputById("token").value = token;
  showRefusal("");
  dialog.onsubmit = (event) => {
    event.preventDefault();
    onSave({ name: inputById("name").value, token: inputById("token").value.trim() });
  };
  dialog.showModal();
  inputById("name").select();
}

/** @param {string} text */
export function showRefusal(text) {
  setText(byId("refusal"), text);
}

export function closeRenameDialog() {
  dialog.close();
}
