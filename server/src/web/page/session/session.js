// The visitor's session with the server. There is one, and it outlives every change of screen.
//
// It is always in one activity: idle, seeking, playing, watching or an overview. activity.d.ts says
// what they have in common, and this file moves between them. Screens read `activity`, hear of
// changes as events, and act only through the commands here, and in `names`, `hosting` and
// `following`.

import { X } from "../notation.js";
import { Connection } from "./connection.js";
import { Following } from "./following.js";
import { Hosting } from "./hosting.js";
import { Identities } from "./identity.js";
import { Idle } from "./idle.js";
import { Inbox } from "./inbox.js";
import { Names } from "./names.js";
import { Overview } from "./overview.js";
import { Playing } from "./playing.js";
import { randomRoom } from "./random.js";
import { Seeking } from "./seeking.js";
import { Watching } from "./watching.js";

/** @import { Message, Query, ReplyTo, Seat, ServerError } from "../protocol.js" */
/** @import { Seek, Square, Start, Tournament, VariantName, Welcome } from "../protocol.js" */
/** @import { Context } from "./activity.js" */
/** @import { Cause, Emit, GameAndSide, KeyValueStorage, MoveOutcome } from "./types.js" */
/** @import { Reminder, SessionEvent, SessionState } from "./types.js" */

/** @typedef {Idle | Seeking | Playing | Watching | Overview} AnyActivity */

/** After an entrant's game, its result stays for this long, unless the next one starts sooner. */
const RESULT_MS = 4000;

export class Session {
  /**
   * It is there while the activity is within a tournament.
   * @type {Following | undefined}
   */
  following;
  #identities;
  #connection;
  #inbox = new Inbox();
  /** @type {Context} */
  #context;
  /** @type {AnyActivity} */
  #activity = new Idle();
  /** @type {Emit[]} */
  #listeners = [];

  /**
   * Nothing is connected before the first `open` or `seek`.
   * @param {() => WebSocket} openSocket
   * @param {{browser: KeyValueStorage, tab: KeyValueStorage}} storage
   */
  constructor(openSocket, storage) {
    this.#identities = new Identities(storage.browser);
    this.#connection = new Connection(openSocket, storage.tab, {
      hello: () => this.#hello(),
      isUrgent: () =>
        ["seeking", "playing"].includes(this.#activity.kind) || this.following?.isJoined === true,
      onMessage: (message) => this.#onMessage(message),
      onNameRefused: () => this.#onNameRefused(),
      onLost: (error) => this.#onLost(error),
    });
    this.#context = {
      connection: this.#connection,
      identities: this.#identities,
      inbox: this.#inbox,
      storage: storage.browser,
      emit: (event) => this.#emit(event),
      goToGame: (state) => this.#switchOnNewConnection(this.#withOrigin(state), "continued"),
      goToSeek: (seek) => this.#switchOnNewConnection({ seek }, "continued"),
    };
    this.names = new Names(openSocket, this.#connection, this.#identities);
    this.hosting = new Hosting(this.#connection);
  }

  // State and events

  get activity() {
    return this.#activity;
  }

  get isOnline() {
    return this.#connection.isOnline;
  }

  /** Whether the visitor's name has a running game, here or elsewhere. */
  get hasRunningGame() {
    return this.#isPlaying || this.#inbox.seats.length > 0;
  }

  /**
   * What waits for the visitor outside the present activity.
   * @returns {Reminder | undefined}
   */
  get reminder() {
    const waiting = this.#inbox.reminder(this.#activity.state.game, this.#isPlaying);
    const activity = this.#activity;
    const playsSomebody = activity.kind === "playing" && !activity.isAgainstHouse;
    if (waiting || this.following || (playsSomebody && this.#isPlaying)) return waiting;
    const tournament = Following.entered(this.#context);
    return tournament ? { type: "tournament", tournament } : undefined;
  }

  /**
   * What to keep, so that `open` can take up the present activity again.
   * @returns {SessionState}
   */
  get state() {
    return { ...this.#activity.state, identity: this.#identities.inUse };
  }

  get rememberedTournament() {
    return Following.remembered(this.#context);
  }

  get #isPlaying() {
    return this.#activity.kind === "playing" && !this.#activity.game.result;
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
    this.#switchOnNewConnection({ seek }, "chosen");
  }

  /**
   * Seeks the house, and makes the game's first move as soon as the server asks for it.
   * @param {string} level
   * @param {Square} opening
   * @param {VariantName} [variant]
   */
  seekHouseWithOpening(level, opening, variant) {
    this.#switchOnNewConnection({ seek: { house: level, me: X, variant }, opening }, "chosen");
  }

  /**
   * Seeks in a new room, whose name nobody can guess.
   * @param {VariantName} [variant]
   */
  inviteFriend(variant) {
    this.#switchOnNewConnection(
      { seek: { room: randomRoom(), variant }, role: "inviter" },
      "chosen",
    );
  }

  /** Seeks in the room whose game is being watched, for whoever else comes to it. */
  waitInRoom() {
    this.#switchOnNewConnection({ seek: this.#activity.state.seek, role: "inLine" }, "chosen");
  }

  /** Takes the visitor's seat in the watched game away from another tab or device. */
  takeSeat() {
    const watching = this.#activity;
    if (watching.kind !== "watching") throw new Error("no game is being watched");
    this.#context.goToGame({ game: watching.game.number, me: watching.ownSeat?.me });
  }

  /** @param {Reminder} reminder Goes to its game or tournament, or accepts its request. */
  acceptReminder(reminder) {
    if (reminder.type === "tournament") {
      this.#switchOnNewConnection({ tournament: reminder.tournament }, "chosen");
      return;
    }
    const { variant } = reminder;
    if (reminder.type === "challenge") {
      this.seek({ opponent: reminder.name, variant });
      return;
    }
    const wantsRematch = reminder.type === "rematch" || undefined;
    const { game, me } = reminder;
    this.#switchOnNewConnection({ game, me, variant, wantsRematch }, "chosen");
  }

  // Commands within an activity

  /** @param {number | undefined} ms */
  chooseClock(ms) {
    if (this.#activity.kind !== "seeking") throw new Error("no game is being sought");
    this.#activity.chooseClock(ms);
    this.#emit({ type: "stateChanged" });
  }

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
    this.#emit({ type: "stateChanged" });
  }

  /** Asks for a rematch, or accepts the opponent's request. */
  askForRematch() {
    this.#playing().rematch.ask();
    this.#emit({ type: "stateChanged" });
  }

  /** Seeks the next game as the last one was found. */
  playAgain() {
    this.#playing().rematch.seekAgain();
  }

  // Commands at any time

  /**
   * @template {Query} Asked
   * @param {Asked} query
   * @param {(reply: ReplyTo<Asked> | ServerError) => void} onReply Not called if the connection
   *   ends first.
   */
  query(query, onReply) {
    this.#connection.request(query, onReply);
  }

  /** @param {string} name The visitor is not reminded of its present request again. */
  ignoreRequestOf(name) {
    this.#inbox.ignore(name);
    this.#emit({ type: "stateChanged" });
  }

  /** The visitor is not reminded of the tournament again, before it has been opened once more. */
  ignoreTournament() {
    Following.forgetEntry(this.#context);
    this.#emit({ type: "stateChanged" });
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
    this.hosting.forget();
    const { tournament, isShow } = state;
    this.following = tournament ? new Following(tournament, !isShow, this.#context) : undefined;
    this.#connection.reconnect();
    this.#emit({ type: "activityChanged", cause });
    this.#emit({ type: "stateChanged" });
  }

  /**
   * Goes on to a game on the same connection.
   * @param {GameAndSide} found
   */
  #switchToGame({ game, me }) {
    const { opening } = this.#activity.state;
    this.#activity = this.#activityFor(this.#withOrigin({ game, me, opening }));
    this.#emit({ type: "activityChanged", cause: "continued" });
  }

  /** Goes from an entrant's result to the standings. It keeps the connection, to stay present. */
  #returnToOverviewSoon() {
    const finished = this.#activity;
    setTimeout(() => {
      if (this.#activity !== finished) return;
      this.#activity = this.#activityFor({ tournament: finished.state.tournament });
      this.#watchBoards();
      this.#emit({ type: "activityChanged", cause: "continued" });
      this.#emit({ type: "stateChanged" });
    }, RESULT_MS);
  }

  #watchBoards() {
    if (this.following && this.#activity.kind === "overview") {
      this.#activity.watchGamesOf(this.following);
    }
  }

  /**
   * A game that follows from the present activity was found in the same way, or in the same
   * tournament.
   * @param {SessionState} state
   */
  #withOrigin(state) {
    const { seek, tournament, variant } = this.#activity.state;
    return { seek, tournament, variant, ...state };
  }

  /**
   * @param {SessionState} state
   * @returns {AnyActivity}
   */
  #activityFor(state) {
    const { game, me, seek } = state;
    if (game === undefined) {
      if (state.tournament) return new Overview(state, this.#context);
      return seek ? new Seeking({ ...state, seek }, this.#context) : new Idle();
    }
    if (me === undefined) return new Watching({ ...state, game }, this.#context);
    return new Playing({ ...state, game, me }, this.#context);
  }

  #playing() {
    if (this.#activity.kind !== "playing") throw new Error("no game is being played");
    return this.#activity;
  }

  // What the connection reports

  #hello() {
    // A seat belongs to the name that took it, whichever name another tab has chosen since.
    if (this.#activity.kind !== "playing") this.#identities.use(this.#identities.chosen());
    const { name, token, id } = this.#identities.inUse;
    return { name, token, player_id: id };
  }

  /** @param {Message} message */
  #onMessage(message) {
    if (message.type === "welcome") {
      this.#onWelcome(message);
    } else if (message.type === "error" && message.code === "replaced") {
      // Another tab has taken the seat, so this one watches.
      this.#context.goToGame({ game: message.game });
    } else if (this.hosting.isAnsweredBy(message)) {
      this.#onHosted(message);
    } else if (this.following?.onMessage(message)) {
      this.#watchBoards();
    } else {
      this.#updateFrom(message);
      this.#activity.onMessage(message);
    }
    this.#emit({ type: "stateChanged" });
  }

  /** @param {Tournament | ServerError} reply */
  #onHosted(reply) {
    this.hosting.forget();
    if (reply.type === "error") {
      this.#emit({ type: "hostingRefused", error: reply });
    } else {
      this.#switchOnNewConnection({ tournament: reply.tournament }, "chosen");
    }
  }

  /** @param {Start} start */
  #onStart(start) {
    if (start.game !== this.#activity.state.game) this.#switchToGame(start);
    const { tournament } = start;
    if (!tournament) return;
    if (!this.following) {
      this.#activity.state.tournament = tournament;
      this.following = new Following(tournament, true, this.#context);
      this.following.onConnected();
      this.#emit({ type: "activityChanged", cause: "continued" });
    }
    this.following.onSeated();
  }

  /** @param {number} game */
  #onGameOver(game) {
    const { game: shownGame, role } = this.#activity.state;
    const isOwn = game === shownGame && this.#isPlaying;
    if (isOwn && this.following && !role) this.#returnToOverviewSoon();
    this.#inbox.forgetSeat(game);
  }

  /** @param {Welcome} welcome */
  #onWelcome({ name, player_id, seats }) {
    this.#identities.update(name, player_id);
    const found = this.#activity.gameToSwitchTo(seats);
    if (found) this.#switchToGame(found);
    this.#setSeats(seats);
    this.#activity.onConnected(seats);
    this.following?.onConnected();
    this.hosting.onConnected();
    this.#connection.askForInbox();
    this.#emit({ type: "connected" });
  }

  /** @param {Message} message What it means for the session, before the activity gets it. */
  #updateFrom(message) {
    switch (message.type) {
      case "start":
        this.#onStart(message);
        break;
      case "game_over":
        this.#onGameOver(message.game);
        break;
      case "opponent":
        if (message.game !== this.#activity.state.game) this.#connection.askForInbox();
        break;
      case "inbox":
        this.#setSeats(message.seats);
        this.#inbox.setRequests(message);
        this.#onName(message.name);
        break;
      case "renamed":
        this.#onName(message.name);
        break;
    }
  }

  /** @param {Seat[]} seats */
  #setSeats(seats) {
    for (const seat of this.#inbox.setSeats(seats)) {
      const isShown = seat.game === this.#activity.state.game;
      if (!isShown) this.#emit({ type: "ownGameOver", wasUnattended: !seat.connected });
    }
  }

  /** @param {string} name */
  #onName(name) {
    if (name === this.#identities.inUse.name) return;
    this.#identities.update(name);
    this.#emit({ type: "renamed" });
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
