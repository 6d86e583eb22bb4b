// The screen of one player: rating, rank, record, and running and finished games. It is fetched
// when it is first needed.

import { addressWith, navigate } from "../address.js";
import { homeAction, primary } from "../parts/actions.js";
import { FinishedGames } from "../parts/lists/finished.js";
import { LiveGames } from "../parts/lists/live.js";
import { Standing } from "../parts/standing.js";
import { errorSentence, shownName } from "../wording.js";

/** @import { PlayerDetails } from "../protocol.js" */
/** @import { View } from "../render/types.js" */
/** @import { Session } from "../session/session.js" */
/** @import { SessionEvent } from "../session/types.js" */
/** @import { Variant } from "../variants/types.js" */

export class PlayerScreen {
  #session;
  #name;
  #variant;
  #standing;
  #live;
  #finished;
  /** Whether it is the visitor's own screen, which must follow a rename. */
  #isOwn = false;

  /**
   * @param {Session} session
   * @param {string} name
   * @param {Variant} variant
   */
  constructor(session, name, variant) {
    this.#session = session;
    this.#name = name;
    this.#variant = variant;
    this.#standing = new Standing(session, variant);
    this.#live = new LiveGames(session, variant, name);
    this.#finished = new FinishedGames(session, variant);
  }

  /** @param {SessionEvent} event */
  onEvent({ type }) {
    if (type === "connected") this.#load();
    if (type === "renamed" && this.#isOwn) {
      navigate(addressWith({ player: this.#session.names.own.name, variant: this.#variant.name }));
    }
  }

  refresh() {
    if (this.#standing.reply?.type !== "player") return;
    this.#live.load(() => this.#load());
  }

  /** @returns {View} */
  view() {
    const { reply } = this.#standing;
    if (!reply) return { title: shownName(this.#name, this.#variant) };
    if (reply.type === "player") return this.#knownView(reply);
    return { title: "No such player", note: errorSentence(reply), actions: [homeAction()] };
  }

  /**
   * @param {PlayerDetails} player
   * @returns {View}
   */
  #knownView({ name, standing }) {
    const seek = { opponent: name, variant: this.#variant.name };
    const challenge = { label: "Challenge", run: () => this.#session.seek(seek) };
    const notes = [
      this.#isOwn && "This is you.",
      !standing && `No rated ${this.#variant.gameNoun}s yet.`,
    ];
    return {
      title: shownName(name, this.#variant),
      note: notes.filter(Boolean).join(" "),
      actions: this.#isOwn ? [homeAction()] : [primary(challenge), homeAction()],
      standing: this.#standing.view("Rating"),
    };
  }

  #load() {
    this.#standing.load(this.#name, ({ name }) => {
      this.#isOwn = name === this.#session.names.own.name;
      this.#live.load();
      this.#finished.load(name);
    });
  }
}
