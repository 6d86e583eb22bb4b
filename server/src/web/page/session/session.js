// The visitor's session with the server. There is one, and it outlives every change of screen.
//
// It is always in one activity: idle, seeking, playing or watching. activity.d.ts says what they
// have in common, and this file moves between them. Screens read `activity`, hear of changes as
// events, and act only through the commands here.

import { X } from "../notation.js";
import { Connection, tryIdentity } from "./connection.js";
import { Identities } from "./identity.js";
import { Idle } from "./idle.js";
import { Playing } from "./playing.js";
import { randomRoom } from "./random.js";
import { Seeking } from "./seeking.js";
import { Watching } from "./watching.js";

/** @import { Games, GamesQuery, Leaderboard, Message, ServerError } from "../protocol.js" */
/** @import { Seek, Square, Welcome } from "../protocol.js" */
/** @import { Context } from "./activity.js" */
/** @import { Cause, Emit, GameAndSide, Identity, MoveOutcome, RenameOutcome } from "./types.js" */
/** @import { KeyValueStorage, SessionState, SessionEvent } from "./types.js" */

/** @typedef {Idle | Seeking | Playing | Watching} AnyActivity */

export class Session {
  #openSocket;
  #storage;
  #identities;
  #connection;
  /** @type {AnyActivity} */
  #activity;
  /** @type {Emit[]} */
  #listeners = [];

  /**
   * Nothing is connected before the first `open` or `seek`.
   * @param {() => WebSocket} openSocket
   * @param {KeyValueStorage} storage
   */
  constructor(openSocket, storage) {
    this.#openSocket = openSocket;
    this.#storage = storage;
    this.#identities = new Identities(storage);
    this.#connection = new Connection(openSocket, {
      identity: () => this.#identityForHello(),
      onMessage: (message) => this.#onMessage(message),
      onNameRefused: () => this.#onNameRefused(),
      onLost: (error) => this.#onLost(error),
    });
    this.#activity = this.#activityFor({});
  }

  // State and events

  get activity() {
    return this.#activity;
  }

  get isOnline() {
    return this.#connection.isOnline;
  }

  /** The name and token that the visitor has chosen. A running game may be under an older name. */
  get identity() {
    return this.#identities.chosen();
  }

  /**
   * What to keep, so that `open` can take up the present activity again.
   * @returns {SessionState}
   */
  get state() {
    return { ...this.#activity.state, identity: this.#identities.inUse };
  }

  /** @param {(event: SessionEvent) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  // Commands that begin an activity

  /**
   * Takes up what a link or an entry of the history describes. An empty state is idle.
   * @param {SessionState} state
   */
  open(state) {
    if (state.identity) this.#identities.use(state.identity);
    this.#switchOnNewConnection(state, "open");
  }

  /** @param {Seek} seek */
  seek(seek) {
    this.#switchOnNewConnection({ seek }, "seek");
  }

  /**
   * Seeks the house, and makes the game's first move as soon as the server asks for it.
   * @param {string} level
   * @param {Square} opening
   */
  seekHouseWithOpening(level, opening) {
    this.#switchOnNewConnection({ seek: { house: level, me: X }, opening }, "seek");
  }

  /** Seeks in a new room, whose name nobody can guess. */
  inviteFriend() {
    this.seek({ room: randomRoom() });
  }

  /** Seeks the next game as the last one was found, for when the rematch is off. */
  playAgain() {
    this.#switchOnNewConnection(this.#playing().stateForNextGame(), "seek");
  }

  /** Takes the visitor's seat in the watched game away from another tab or device. */
  takeSeat() {
    const watching = this.#activity;
    if (watching.kind !== "watching") throw new Error("no game is being watched");
    this.#switchOnNewConnection({ ...watching.state, me: watching.ownSide }, "game");
  }

  // Commands of a player

  /**
   * @param {Square} square
   * @returns {MoveOutcome}
   */
  move(square) {
    const outcome = this.#playing().move(square);
    this.#emit({ type: "stateChanged" });
    return outcome;
  }

  resign() {
    this.#playing().resign();
  }

  /** Asks for a rematch, or accepts the opponent's request. */
  askForRematch() {
    this.#playing().askForRematch();
    this.#emit({ type: "stateChanged" });
  }

  // Commands at any time

  /**
   * @param {GamesQuery} query
   * @param {(reply: Games | ServerError) => void} onReply Not called if the connection ends first.
   */
  listGames(query, onReply) {
    this.#connection.request({ type: "games", ...query }, onReply);
  }

  /**
   * @param {number} limit
   * @param {(reply: Leaderboard | ServerError) => void} onReply As for `listGames`.
   */
  listLeaders(limit, onReply) {
    this.#connection.request({ type: "leaderboard", limit }, onReply);
  }

  /**
   * @param {Identity} identity
   * @returns {Promise<RenameOutcome>}
   */
  async rename(identity) {
    const reply = await tryIdentity(this.#openSocket, identity);
    if (!reply) return { type: "noAnswer" };
    if (reply.type === "error") return { type: "refused", error: reply };

    // The server's spelling of a name holds.
    this.#identities.choose({ name: reply.name, token: identity.token });
    const isPlaying = this.#activity.kind === "playing";
    if (!isPlaying) {
      this.#activity.onDisconnected();
      this.#connection.reconnect();
    }
    this.#emit({ type: "stateChanged" });
    return { type: "renamed", gameKeepsOldName: isPlaying };
  }

  /** Finds out soon whether the connection is alive, and replaces it if not. */
  checkConnection() {
    this.#connection.check();
  }

  /** Stays offline until `checkConnection`, or until an activity begins. */
  disconnect() {
    this.#connection.close();
    this.#activity.onDisconnected();
  }

  // From one activity to the next

  /**
   * The protocol has no message to leave a seat or to stop watching. Closing the connection does
   * both, and withdraws its seek too.
   * @param {SessionState} state
   * @param {Cause} cause
   */
  #switchOnNewConnection(state, cause) {
    this.#activity = this.#activityFor(state);
    this.#connection.reconnect();
    this.#emit({ type: "activityChanged", cause });
    this.#emit({ type: "stateChanged" });
  }

  /**
   * Goes on to a game on the same connection, and takes the seek and the series along.
   * @param {GameAndSide} found
   */
  #switchToGame({ game, me }) {
    this.#activity = this.#activityFor({ ...this.#activity.state, game, me });
    this.#emit({ type: "activityChanged", cause: "game" });
  }

  /**
   * @param {SessionState} state
   * @returns {AnyActivity}
   */
  #activityFor(state) {
    const { game, me, seek } = state;
    /** @type {Context} */
    const context = {
      connection: this.#connection,
      identities: this.#identities,
      storage: this.#storage,
      emit: (event) => this.#emit(event),
    };
    if (game === undefined) {
      return seek ? new Seeking({ ...state, seek }, context) : new Idle(context);
    }
    if (me === undefined) return new Watching({ ...state, game }, context);
    return new Playing({ ...state, game, me }, context);
  }

  #playing() {
    if (this.#activity.kind !== "playing") throw new Error("no game is being played");
    return this.#activity;
  }

  // What the connection reports

  #identityForHello() {
    // A seat belongs to the name that took it, so a new name has to wait.
    if (this.#activity.kind !== "playing") this.#identities.use(this.#identities.chosen());
    return this.#identities.inUse;
  }

  /** @param {Message} message */
  #onMessage(message) {
    if (message.type === "welcome") {
      this.#onWelcome(message);
    } else if (message.type === "start" && message.game !== this.#activity.state.game) {
      this.#switchToGame(message);
      this.#activity.onMessage(message);
    } else if (message.type === "error" && message.code === "replaced") {
      // Another tab has taken the seat, so this one watches.
      this.#switchOnNewConnection({ ...this.#activity.state, me: undefined }, "game");
    } else {
      this.#activity.onMessage(message);
    }
    this.#emit({ type: "stateChanged" });
  }

  /** @param {Welcome} welcome */
  #onWelcome({ name, seats }) {
    const found = this.#activity.gameToSwitchTo(seats);
    if (found) this.#switchToGame(found);
    this.#activity.onConnected(seats);
    this.#emit({ type: "connected", name });
  }

  #onNameRefused() {
    const oldName = this.#identities.inUse.name;
    this.#identities.makeUpName();
    this.#connection.reconnect();
    this.#emit({ type: "nameRefused", oldName, newName: this.#identities.inUse.name });
    this.#emit({ type: "stateChanged" });
  }

  /** @param {ServerError | undefined} error */
  #onLost(error) {
    this.#activity.onDisconnected();
    this.#emit({ type: "disconnected", error });
    this.#emit({ type: "stateChanged" });
  }

  /** @param {SessionEvent} event */
  #emit(event) {
    for (const listener of this.#listeners) {
      listener(event);
    }
  }
}
