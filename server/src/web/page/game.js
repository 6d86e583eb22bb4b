// One game as a watcher knows it, and its review. Players watch their own game too.

import { byId, copyLink } from "./dom.js";
import { send } from "./link.js";
import { address } from "./place.js";
import { paint } from "./stage.js";
import { isBlunder, judgement, summary } from "./words.js";

export class Game {
  /** @type {Record<Mark, Profile> | undefined} */
  players;
  /** @type {Board | undefined} */
  board;
  /** @type {string[]} */
  moves = [];
  /** @type {Result | undefined} */
  result;
  /** Of whoever is to move, while their clock runs. @type {number | undefined} */
  deadline;
  /** The players with the ratings that the result left them. @type {Game["players"]} */
  #rated;
  /** @type {Review | undefined} */
  #review;
  /** The move that the review shows. @type {number | undefined} */
  #shown;

  /** @param {number} number */
  constructor(number) {
    this.number = number;
  }

  watch() {
    send({ type: "watch", game: this.number });
  }

  /** @param {Message} message */
  hear(message) {
    if (message.type === "position" || message.type === "invitation") {
      this.deadline = message.time_ms && Date.now() + message.time_ms;
    }
    if (message.type !== "position" && message.type !== "game_over") return;
    if (message.game !== this.number) return;
    [this.board, this.moves] = [message.board, message.moves];
    if (message.type === "position") {
      const players = { 1: message.x, 2: message.o };
      if (this.result) this.#rated ??= players;
      else this.players = players;
    } else if (!this.result) {
      this.result = message;
      this.watch();
    } else if (!this.#review) {
      this.#fetchReview();
    }
  }

  async #fetchReview() {
    // If the server is away, the next connection watches again and comes back here.
    const reply = await fetch(`api/review?moves=${this.moves}`).catch(() => undefined);
    if (reply?.ok) this.#review = await reply.json();
    paint();
  }

  /** @returns {Mark} */
  get turn() {
    return this.moves.length % 2 ? 2 : 1;
  }

  get isReviewed() {
    return this.#shown !== undefined;
  }

  /** @param {Mark} mark */
  name(mark) {
    return this.players?.[mark].name ?? "";
  }

  /**
   * @param {Mark} mark
   * @returns {Plate}
   */
  plate(mark) {
    const before = this.players?.[mark] ?? { name: "" };
    const player = this.#rated?.[mark] ?? before;
    const gain = before.rating && player.rating && player.rating - before.rating;
    return { mark, player, gain, toMove: !this.result && this.turn === mark };
  }

  /** @returns {Action[]} */
  actions() {
    const share = { label: "Copy link", run: () => copyLink(address({ game: this.number })) };
    const steps = this.#review?.steps;
    const review = () => {
      this.#show(Math.max(0, steps?.findLastIndex(isBlunder) ?? 0) + 1);
      byId("review").scrollIntoView({ block: "nearest" });
    };
    if (!this.result || !this.moves.length) return [share];
    return [{ label: "Review", run: steps && review }, share];
  }

  /** @param {number} count */
  #show(count) {
    this.#shown = Math.max(0, Math.min(count, this.moves.length));
    paint();
  }

  /** @returns {{board: BoardView, review?: ReviewView}} */
  view() {
    const board = { board: this.board, last: this.moves.at(-1) };
    if (!this.#review?.steps.length) return { board };
    const { steps, winning_squares } = this.#review;
    const shown = this.#shown ?? steps.length;
    const step = steps[shown - 1];
    const winning = shown === steps.length ? winning_squares : [];
    const show = this.#show.bind(this);
    const judged = step && this.isReviewed && !winning.length;
    return {
      board: { board: step?.board, last: step?.square, winning, better: judged ? step.better : [] },
      review: { steps, shown, show, verdict: judged ? judgement(step) : summary(steps) },
    };
  }
}
