// The screen for a projector. It feeds the show with the tournament, its report and its boards.

import { addressWith, navigate } from "../address.js";
import { Invitation } from "../parts/tournament/invitation.js";
import { WinningLines } from "../parts/tournament/lines.js";
import { Report } from "../parts/tournament/report.js";
import { squareNumbers } from "../parts/tournament/results.js";
import { closeShow, drawShow } from "../render/show.js";
import { errorSentence } from "../wording.js";

/** @import { View } from "../render/types.js" */
/** @import { Following } from "../session/following.js" */
/** @import { Overview } from "../session/overview.js" */
/** @import { ShownGame } from "../show/types.js" */

export class ShowScreen {
  #overview;
  #following;
  #invitation = new Invitation();
  #report = new Report();
  #lines = new WinningLines();

  /**
   * @param {Overview} overview
   * @param {Following} following
   */
  constructor(overview, following) {
    this.#overview = overview;
    this.#following = following;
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
      const { x, moves, winning_squares, winner } = reported;
      return { x, moves: squareNumbers(moves), line: squareNumbers(winning_squares), winner };
    }
    const live = this.#overview.boards.get(number);
    if (!live) return undefined;
    const line = live.winner ? this.#lines.of(live.moves) : [];
    return { ...live, moves: squareNumbers(live.moves), line: squareNumbers(line) };
  }
}
