// The dialog that changes the name.

import { byId, field, write } from "./dom.js";
import { become, identity } from "./identity.js";
import { dial } from "./link.js";
import { sentence } from "./words.js";

const TAKEN = "That name is claimed. If it is yours, enter its token above.";

const dialog = /** @type {HTMLDialogElement} */ (byId("rename"));
byId("keep").onclick = () => dialog.close();

/** @param {() => void} renamed */
export function askForName(renamed) {
  ({ name: field("name").value, token: field("token").value } = identity());
  write(byId("refusal"));
  dialog.showModal();
  field("name").select();

  dialog.onsubmit = (event) => {
    event.preventDefault();
    const token = field("token").value.trim();
    // A connection of its own tries the name, so that a refusal disturbs no game.
    const trial = dial({ name: field("name").value, token });
    trial.onclose = () => write(byId("refusal"), "The server does not answer. Try again.");
    trial.onmessage = ({ data }) => {
      trial.onclose = null;
      trial.close();
      /** @type {Welcome | Problem} */
      const reply = JSON.parse(data);
      if (reply.type === "error") {
        return write(byId("refusal"), reply.code === "name_taken" ? TAKEN : sentence(reply.message));
      }
      become({ name: reply.name, token });
      dialog.close();
      renamed();
    };
  };
}
