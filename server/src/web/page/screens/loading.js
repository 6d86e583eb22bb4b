// Stands in for a screen whose files are fetched only when it is first needed.

import { redraw } from "../render/render.js";

/** @import { SessionEvent } from "../session/types.js" */
/** @import { Screen } from "./types.js" */

export class LoadingScreen {
  /** @type {Screen} */
  #screen = { view: () => ({ title: "Loading…" }) };
  #isClosed = false;
  /**
   * What has happened while there is no screen to hear of it.
   * @type {SessionEvent[] | undefined}
   */
  #missed = [];

  /** @param {Promise<() => Screen>} loading */
  constructor(loading) {
    const failed = { title: "Could not load", note: "Check the connection, and reload the page." };
    loading.then(
      (make) => this.#become(make),
      () => this.#become(() => ({ view: () => failed })),
    );
  }

  view() {
    return this.#screen.view();
  }

  drawOwnPart() {
    this.#screen.drawOwnPart?.();
  }

  /** @param {SessionEvent} event */
  onEvent(event) {
    this.#missed?.push(event);
    this.#screen.onEvent?.(event);
  }

  refresh() {
    this.#screen.refresh?.();
  }

  close() {
    this.#isClosed = true;
    this.#screen.close?.();
  }

  /** @param {() => Screen} make */
  #become(make) {
    if (this.#isClosed) return;
    this.#screen = make();
    const missed = this.#missed ?? [];
    this.#missed = undefined;
    for (const event of missed) {
      this.onEvent(event);
    }
    redraw();
  }
}
