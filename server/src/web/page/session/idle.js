// The activity with no seek and no game.

/** @import { Activity } from "./activity.js" */
/** @import { GameAndSide, SessionState } from "./types.js" */

/** @implements {Activity} */
export class Idle {
  /** @readonly */
  kind = "idle";
  /** @type {SessionState} */
  state = {};

  /**
   * A visitor who has left a game on purpose is reminded of it, and not taken back unasked.
   * @returns {GameAndSide | undefined}
   */
  gameToSwitchTo() {
    return undefined;
  }

  onConnected() {}

  onMessage() {}

  onDisconnected() {}
}
