// The activity of looking at a tournament as a whole, with the boards of its round.

/** @import { Message, Result, Square } from "../protocol.js" */
/** @import { Activity, Context } from "./activity.js" */
/** @import { Following } from "./following.js" */
/** @import { GameAndSide, SessionState } from "./types.js" */

/** The page has room for so many. The show pages through all. */
const MOST_BOARDS = 24;

/** @implements {Activity} */
export class Overview {
  /** @readonly */
  kind = "overview";
  /**
   * The watched games of this round, by their numbers. Each has a `result` once it is over.
   * @type {Map<number, {x: string, moves: Square[], result?: Result}>}
   */
  boards = new Map();
  /** @type {Set<number>} */
  #watched = new Set();
  #context;

  /**
   * @param {SessionState} state
   * @param {Context} context
   */
  constructor(state, context) {
    this.state = state;
    this.#context = context;
  }

  /**
   * Joining brings an entrant's running game.
   * @returns {GameAndSide | undefined}
   */
  gameToSwitchTo() {
    return undefined;
  }

  onConnected() {
    this.#watched.clear();
  }

  /** @param {Following} following */
  watchGamesOf({ tournament, ownMatch }) {
    const matches = tournament?.matches ?? [];
    // A watch cannot be taken back, and this connection may yet get a seat in the visitor's game.
    const others = matches.filter((match) => match !== ownMatch || match.done);
    const shown = this.state.isShow ? matches : others.slice(0, MOST_BOARDS);
    const latest = shown.flatMap((match) => match.games.slice(-1));
    const ofThisRound = new Set(matches.flatMap((match) => match.games));
    for (const game of this.#watched) {
      if (ofThisRound.has(game)) continue;
      this.#watched.delete(game);
      this.boards.delete(game);
    }
    for (const game of latest.filter((number) => !this.#watched.has(number))) {
      this.#watched.add(game);
      this.#context.connection.send({ type: "watch", game });
    }
  }

  /** @param {Message} message */
  onMessage(message) {
    if (message.type === "position" && this.#watched.has(message.game)) {
      this.boards.set(message.game, { x: message.x.name, moves: message.moves });
    } else if (message.type === "game_over") {
      const board = this.boards.get(message.game);
      if (board) board.result = message;
    }
  }

  onDisconnected() {}
}
