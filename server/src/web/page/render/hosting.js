// Draws the first screen's ways into a tournament: hosting one, or entering its code.

import { byId, inputById, setText } from "./dom.js";

/** @import { HostingView } from "./types.js" */

/** The variant that the form was last set to. The visitor may have chosen another since. */
let offeredVariant = "";

/** @param {HostingView | undefined} view */
export function drawHosting(view) {
  byId("hosting").hidden = !view;
  if (!view) return;
  if (view.variant !== offeredVariant) inputById("host-variant").value = view.variant;
  offeredVariant = view.variant;
  byId("return").hidden = !view.remembered;
  byId("return").onclick = () => view.open(view.remembered ?? "");
  setText(byId("return"), `Back to tournament ${view.remembered}`);

  byId("enter-code").onsubmit = (event) => {
    event.preventDefault();
    view.open(inputById("code").value);
  };
  byId("host").onsubmit = (event) => {
    event.preventDefault();
    view.host({
      variant: inputById("host-variant").value,
      system: inputById("system").value,
      title: inputById("host-title").value,
      move_ms: Number(inputById("host-clock").value),
    });
  };
}
