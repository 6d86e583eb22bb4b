// The tournament that the visitor follows, and perhaps plays in. It outlasts the activities within
// it: the standings, one's own games, and those that one watches.

/** @import { Entry, Message, ServerError, Tournament } from "../protocol.js" */
/** @import { Context } from "./activity.js" */

const REMEMBERED = "tournament";

export class Following {
  /** @type {Tournament | undefined} */
  tournament;
  /**
   * Why the server has refused the latest request.
   * @type {ServerError | undefined}
   */
  refusal;
  /** Whether the visitor's games come to this connection. */
  isJoined = false;
  /** Whether the visitor is no longer entered, by no wish of this tab's. */
  wasRemoved = false;
  #isLeaving = false;
  /** Whether this connection has yet to hear how the tournament stands. */
  #isNew = true;
  #mayJoin;
  #context;

  /**
   * @param {string} code As it was typed.
   * @param {boolean} mayJoin A projector's tab must not take its host's games.
   * @param {Context} context
   */
  constructor(code, mayJoin, context) {
    this.code = code;
    this.#mayJoin = mayJoin;
    this.#context = context;
  }

  /**
   * The code of the unfinished tournament that this browser has last hosted or joined.
   * @param {Context} context
   */
  static remembered({ storage }) {
    return storage.load(REMEMBERED) || undefined;
  }

  get ownRow() {
    return this.tournament?.standings.find((row) => row.name === this.#ownName);
  }

  get ownMatch() {
    return this.tournament?.matches.find((match) => match.players.includes(this.#ownName));
  }

  get isHost() {
    return this.tournament?.host === this.#ownName;
  }

  get #ownName() {
    return this.#context.identities.inUse.name;
  }

  /**
   * @param {"join" | "leave" | "begin" | "end" | "follow"} type
   * @param {string} [name] Whom the host removes.
   */
  send(type, name) {
    this.refusal = undefined;
    this.#isLeaving = type === "leave" && (name ?? this.#ownName) === this.#ownName;
    this.#context.connection.send({ type, tournament: this.code, name });
  }

  onConnected() {
    this.isJoined = false;
    this.#isNew = true;
    this.send("follow");
  }

  /**
   * @param {Message} message
   * @returns {boolean} Whether it was about the tournament, and so is nobody else's.
   */
  onMessage(message) {
    if (message.type === "tournament") {
      this.#onTournament(message);
    } else if (message.type === "entry") {
      this.#onEntry(message);
    } else if (message.type === "error" && message.tournament !== undefined) {
      this.refusal = message;
      if (message.code === "unknown_tournament") this.#remember(false);
    } else {
      return false;
    }
    return true;
  }

  /** @param {Tournament} tournament */
  #onTournament(tournament) {
    this.tournament = tournament;
    this.code = tournament.tournament;
    const own = this.ownRow;
    const isOver = tournament.status === "finished";
    const isEntered = own !== undefined && !own.left && !isOver;
    // One who is present plays in another tab, which is left alone unless the visitor asks.
    if (this.#isNew && this.#mayJoin && isEntered && !own.present) this.send("join");
    this.#isNew = false;
    this.#remember(isEntered || (this.isHost && !isOver));
  }

  /** @param {Entry} entry */
  #onEntry({ status, replaced }) {
    this.isJoined = status !== "left" && !replaced;
    this.wasRemoved = status === "left" && !this.#isLeaving;
    // An update may be half a second away, and the visitor has just asked for this change.
    if (status === "open" || status === "left") this.send("follow");
  }

  /** @param {boolean} isWanted */
  #remember(isWanted) {
    const wasRemembered = Following.remembered(this.#context) === this.code;
    if (isWanted !== wasRemembered)
      this.#context.storage.save(REMEMBERED, isWanted ? this.code : "");
  }
}
