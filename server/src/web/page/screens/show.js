// The screen for a projector. It feeds the show with the tournament, its report and its boards.

import { addressWith, navigate } from "../address.js";
import { Invitation } from "../parts/tournament/invitation.js";
import { WinningLines } from "../parts/tournament/lines.js";
import { Report } from "../parts/tournament/report.js";
import { squareNumbers } from "../parts/tournament/results.js";
import { closeShow, drawShow } from "../render/show.js";
import { errorSentence } from "../wording.js";

/** @import { Result, Square } from "../protocol.js" */
/** @import { View } from "../render/types.js" */
/** @import { Following } from "../session/following.js" */
/** @import { Overview } from "../session/overview.js" */
/** @import { ShownGame } from "../show/types.js" */
/** @import { Variant } from "../variants/types.js" */

const WINS_ON_THE_BOARD = ["three_in_a_row", "more_boards"];

export class ShowScreen {
  #overview;
  #following;
  #variant;
  #invitation = new Invitation();
  #report = new Report();
  #lines = new WinningLines();

  /**
   * @param {Overview} overview
   * @param {Following} following
   * @param {Variant} variant
   */
  constructor(overview, following, variant) {
    this.#overview = overview;
    this.#following = following;
    this.#variant = variant;
  }

  refresh() {
    this.#report.retry();
  }

  close() {
    closeShow();
  }

  /** @returns {View} */
  view() {
    const { refusal } = this.#following;
    return { title: "The show", note: refusal ? errorSentence(refusal) : "Loading…" };
  }

  drawOwnPart() {
    const { tournament, isHost } = this.#following;
    const matches = tournament && this.#report.matchesOf(tournament);
    if (!tournament || !matches) return;
    const { tournament: code, title, status, standings } = tournament;
    const isOpen = status === "open";
    const canBegin = isOpen && isHost && standings.length >= 2;
    const leave = () => navigate(addressWith({ tournament: code }));
    drawShow(
      {
        ...tournament,
        title: title || "Tic-tac-toe",
        isPaused: tournament.paused,
        matches,
        gamesOf: ({ games = [] }) => games.flatMap((game) => this.#game(game) ?? []),
        invitation: isOpen ? this.#invitation.view(code) : undefined,
        begin: canBegin ? () => this.#following.send("begin") : undefined,
      },
      { label: "Leave the show", run: leave },
    );
  }

  /**
   * @param {number} number
   * @returns {ShownGame | undefined}
   */
  #game(number) {
    const reported = this.#report.game(number);
    if (reported?.reason === "aborted") return undefined;
    if (reported?.reason) {
      return this.#shownGame(reported.x, reported.moves, reported.winning_squares, reported);
    }
    const live = this.#overview.boards.get(number);
    if (!live) return undefined;
    // The show finds the line of an Ultimate game by itself.
    const needsLine = live.result?.winner && !this.#variant.name;
    return this.#shownGame(
      live.x,
      live.moves,
      needsLine ? this.#lines.of(live.moves) : [],
      live.result,
    );
  }

  /**
   * @param {string} x
   * @param {Square[]} moves
   * @param {Square[]} line
   * @param {Result | undefined} result
   * @returns {ShownGame}
   */
  #shownGame(x, moves, line, result) {
    return {
      x,
      moves: squareNumbers(moves, this.#variant),
      line: squareNumbers(line, this.#variant),
      winner: result?.winner,
      isForfeit: Boolean(result?.winner) && !WINS_ON_THE_BOARD.includes(result?.reason ?? ""),
    };
  }
}
