// The screen of the visitor's own game, and of its rematches.

import { SQUARES } from "./board.js";
import { Game } from "./game.js";
import { identity, save } from "./identity.js";
import { isOnline, send } from "./link.js";
import { HOME, address, go, remember, seek, visit } from "./place.js";
import { paint } from "./stage.js";
import { NO_GAME } from "./watch.js";
import { LETTERS, explanation, other, outcome } from "./words.js";

/** @implements {Scene} */
export class Play {
  /** @type {Invitation | undefined} */
  #invitation;
  /** @type {BoardView["pending"]} */
  #pending;
  /** An offer lives with the connection that played. @type {"open" | "asked" | "wanted" | "off"} */
  #rematch = "off";
  #opponentAway = false;
  #resigning = false;
  #missing = false;
  #hint = "";

  /**
   * @param {number} number
   * @param {Mark} me
   * @param {(start: Start) => void} begin Opens the screen of the next game.
   */
  constructor(number, me, begin) {
    this.game = new Game(number);
    this.me = me;
    this.begin = begin;
  }

  /** @param {Welcome} welcome */
  greet({ seats }) {
    const game = this.game.number;
    const rematch = seats.find((seat) => seat.game > game && !seat.connected);
    if (rematch && this.#rematch === "asked") {
      return go(address({ game: rematch.game }), { ...visit(), me: rematch.me }, true);
    }
    this.#invitation = this.#pending = this.game.deadline = undefined;
    this.#rematch = "off";
    if (seats.some((seat) => seat.game === game)) send({ type: "resume", game, me: this.me });
    else this.game.watch();
  }

  /** @param {Message} message */
  hear(message) {
    const { game, me } = this;
    if (message.type === "start" && message.game !== game.number) return this.begin(message);
    if (!("game" in message) || message.game !== game.number) return;
    game.hear(message);
    if (message.type === "start") this.#start(message);
    if (message.type === "invitation") this.#invited(message);
    if (message.type === "game_over") this.#count(message);
    if (message.type === "opponent") this.#news(message.status);
    if (message.type === "error") this.#refused(message.code);
    // A server that starts with a new database gives the same numbers to other games.
    if (message.type === "position" && !game.result) {
      this.#missing = game.name(me) !== visit().who?.name;
    }
  }

  /** @param {Start} start */
  #start({ opponent, board }) {
    const { who, wish, series } = visit();
    const [game, own] = [this.game, { name: who?.name ?? "" }];
    game.players ??= this.me === 1 ? { 1: own, 2: opponent } : { 1: opponent, 2: own };
    game.board = board;
    game.watch();
    [this.#rematch, this.#opponentAway] = ["open", false];
    if (wish?.room) save("room", `${game.number} ${wish.room}`);
    if (series?.against !== opponent.name) {
      remember({ series: { against: opponent.name, mine: 0, theirs: 0, counted: 0 } });
    }
  }

  /** @param {Invitation} invitation */
  #invited(invitation) {
    this.#invitation = invitation;
    [this.game.board, this.#pending, this.#hint] = [invitation.board, undefined, ""];
    const { opening } = visit();
    if (!opening) return;
    remember({ opening: undefined });
    this.#choose(opening);
  }

  /** @param {Result} result */
  #count({ winner, reason }) {
    this.#invitation = this.#pending = undefined;
    const [{ series }, counted] = [visit(), this.game.number];
    if (!series || series.counted === counted || reason === "aborted") return;
    const won = winner ? Number(winner === this.me) : 0.5;
    const [mine, theirs] = [series.mine + won, series.theirs + 1 - won];
    remember({ series: { ...series, mine, theirs, counted } });
  }

  /** @param {string} status */
  #news(status) {
    if (status === "away" || status === "back") this.#opponentAway = status === "away";
    if (status === "wants_rematch" && this.#rematch === "open") this.#rematch = "wanted";
    if (status === "left") this.#rematch = "off";
  }

  /** @param {string} code */
  #refused(code) {
    if (code === "replaced") go(location.href, { ...visit(), me: undefined }, true);
    else if (this.#rematch === "asked") this.#rematch = "off";
    else if (code === "unknown_game" && this.#rematch === "off") this.#missing = true;
  }

  /** @param {string} square */
  #choose(square) {
    const invitation = this.#invitation;
    if (!invitation || !isOnline()) return;
    if (invitation.board.flat()[SQUARES.indexOf(square)]) {
      this.#hint = `${square} is taken. Choose an empty square.`;
    } else {
      send({ type: "move", game: invitation.game, ply: invitation.ply, square });
      [this.#invitation, this.#pending] = [undefined, { square, mark: this.me }];
      [this.#hint, this.#resigning] = ["", false];
    }
    paint();
  }

  /** @returns {View} */
  view() {
    if (this.#missing) return NO_GAME;
    const { game, me } = this;
    if (!game.players) return { title: "Loading…", board: {} };
    const { series, wish } = visit();
    const score = series?.counted ? series : undefined;
    const invitation = isOnline() ? this.#invitation : undefined;
    const own = { ...game.plate(me), isYou: true, points: score?.mine };
    const plates = [
      { ...own, toMove: !!invitation },
      { ...game.plate(other(me)), points: score?.theirs },
    ];
    const table = game.view();
    if (wish?.house && !game.isReviewed) table.board.paced = other(me);
    if (game.result) return { ...table, plates, ...this.#ending(game.result) };

    const board = {
      ...table.board,
      turn: invitation && me,
      pending: this.#pending,
      choose: (/** @type {string} */ square) => this.#choose(square),
    };
    const waiting = isOnline() ? "Their move" : "Reconnecting…";
    const title = invitation ? "Your move" : this.#opponentAway ? "Waiting…" : waiting;
    const [note, actions] = [this.#hint || this.#commentary(), this.#resignation()];
    const deadline = isOnline() ? game.deadline : undefined;
    return { title, note, deadline, accent: invitation && me, board, plates, actions };
  }

  #commentary() {
    const { game, me } = this;
    const [opponent, last] = [game.name(other(me)), game.moves.at(-1)];
    if (this.#opponentAway) return `${opponent} lost the connection, and has a moment to return.`;
    if (!last) return `You are ${LETTERS[me]}. ${me === 1 ? "You start" : `${opponent} starts`}.`;
    return `${game.turn === me ? opponent : "You"} played ${last}.`;
  }

  /** @returns {Action[]} */
  #resignation() {
    const toggle = () => {
      this.#resigning = !this.#resigning;
      paint();
    };
    if (!this.#resigning) return [{ label: "Resign", run: toggle }, ...this.game.actions()];
    const resign = () => send({ type: "resign", game: this.game.number });
    return [{ label: "Play on", run: toggle }, { label: "Yes, resign", run: resign }];
  }

  /** @param {Result} result */
  #ending(result) {
    const { game, me } = this;
    const opponent = game.name(other(me));
    const { wish = {}, series, who } = visit();
    // A rematch would keep the old name. The house, or a friend's room, can be sought anew.
    const canReturn = !!(wish.house || wish.room);
    const renamed = who?.name !== identity().name;
    const rematch = canReturn && renamed ? "off" : this.#rematch;
    const ask = () => {
      send({ type: "rematch", game: game.number });
      this.#rematch = "asked";
      paint();
    };
    const again = () =>
      seek(wish.house ? { ...wish, me: other(me) } : wish, renamed ? {} : { series });
    const offers = {
      open: { label: "Rematch", run: ask },
      asked: { label: "Rematch offered…" },
      wanted: { label: "Accept rematch", run: ask },
      off: { label: canReturn ? "Play again" : "New opponent", run: again },
    };
    const news = {
      open: "",
      asked: ` Waiting for ${opponent}.`,
      wanted: ` ${opponent} wants a rematch!`,
      off: wish.house ? "" : " The rematch is off.",
    };
    const cause = explanation(result, (mark) => (mark === me ? "You" : opponent));
    return {
      title: outcome(result, me),
      accent: result.winner,
      note: cause + news[rematch],
      actions: [{ ...offers[rematch], primary: true }, HOME, ...game.actions()],
    };
  }
}
