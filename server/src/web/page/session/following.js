// The tournament that the visitor follows, and perhaps plays in. It outlasts the activities within
// it: the standings, one's own games, and those that one watches.

/** @import { Entry, Message, ServerError, Tournament } from "../protocol.js" */
/** @import { Context } from "./activity.js" */

const REMEMBERED = "tournament";
const ENTERED = "entered";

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

  /**
   * The same, if the visitor still had games to play in it when it was last seen.
   * @param {Context} context
   */
  static entered(context) {
    const code = Following.remembered(context);
    return context.storage.load(ENTERED) === code ? code : undefined;
  }

  /** @param {Context} context */
  static forgetEntry({ storage }) {
    storage.save(ENTERED, "");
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

  /** The tab that has an entrant's seat gets its later games too, or two would take it in turns. */
  onSeated() {
    this.#isNew = false;
    if (!this.isJoined) this.send("join");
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
      if (message.code === "unknown_tournament") this.#remember(REMEMBERED, false);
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
    this.#remember(REMEMBERED, isEntered || (this.isHost && !isOver));
    this.#remember(ENTERED, isEntered && !own.out);
  }

  /** @param {Entry} entry */
  #onEntry({ status, replaced }) {
    this.isJoined = status !== "left" && !replaced;
    this.wasRemoved = status === "left" && !this.#isLeaving;
    // An update may be half a second away, and the visitor has just asked for this change.
    if (status === "open" || status === "left") this.send("follow");
  }

  /**
   * @param {string} key
   * @param {boolean} isWanted
   */
  #remember(key, isWanted) {
    const { storage } = this.#context;
    const wasRemembered = storage.load(key) === this.code;
    if (isWanted !== wasRemembered) storage.save(key, isWanted ? this.code : "");
  }
}
