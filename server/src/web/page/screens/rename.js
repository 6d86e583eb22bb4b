// The dialog that changes the visitor's name.

import { byId, inputById, setText } from "../render/dom.js";
import { showNotice } from "../render/notice.js";
import { errorSentence } from "../wording.js";

/** @import { ServerError } from "../protocol.js" */
/** @import { Session } from "../session/session.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("rename"));
byId("cancel-rename").addEventListener("click", () => dialog.close());

/** @param {Session} session */
export function openRenameDialog(session) {
  const { name, token } = session.identity;
  inputById("name").value = name;
  inputById("token").value = token;
  setText(byId("refusal"), "");
  dialog.onsubmit = (event) => {
    event.preventDefault();
    submit(session);
  };
  dialog.showModal();
  inputById("name").select();
}

/** @param {Session} session */
async function submit(session) {
  const name = inputById("name").value;
  const token = inputById("token").value.trim();
  const outcome = await session.rename({ name, token });
  switch (outcome.type) {
    case "renamed":
      dialog.close();
      if (outcome.gameKeepsOldName) showNotice("Saved. This game stays under your old name.");
      break;
    case "refused":
      setText(byId("refusal"), whyRefused(outcome.error));
      break;
    case "noAnswer":
      setText(byId("refusal"), "The server does not answer. Try again.");
      break;
  }
}

/** @param {ServerError} error */
function whyRefused(error) {
  if (error.code !== "name_taken") return errorSentence(error);
  return "That name is claimed. If it is yours, enter its token above.";
}
