// The screen of one player: rating, rank, record, and running and finished games.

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

export class PlayerScreen {
  #session;
  #name;
  #standing;
  #live;
  #finished;
  /** Whether it is the visitor's own screen, which must follow a rename. */
  #isOwn = false;

  /**
   * @param {Session} session
   * @param {string} name
   */
  constructor(session, name) {
    this.#session = session;
    this.#name = name;
    this.#standing = new Standing(session);
    this.#live = new LiveGames(session, name);
    this.#finished = new FinishedGames(session);
  }

  /** @param {SessionEvent} event */
  onEvent({ type }) {
    if (type === "connected") this.#load();
    if (type === "renamed" && this.#isOwn) {
      navigate(addressWith({ player: this.#session.names.own.name }));
    }
  }

  refresh() {
    if (this.#standing.reply?.type !== "player") return;
    this.#live.load(() => this.#load());
  }

  /** @returns {View} */
  view() {
    const { reply } = this.#standing;
    if (!reply) return { title: shownName(this.#name) };
    if (reply.type === "player") return this.#knownView(reply);
    return { title: "No such player", note: errorSentence(reply), actions: [homeAction()] };
  }

  /**
   * @param {PlayerDetails} player
   * @returns {View}
   */
  #knownView({ name, standing }) {
    const challenge = { label: "Challenge", run: () => this.#session.seek({ opponent: name }) };
    const notes = [this.#isOwn && "This is you.", !standing && "No rated games yet."];
    return {
      title: shownName(name),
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
