// The screen of a tournament, for its host, its entrants and whoever follows it.

import { addressWith, navigate } from "../address.js";
import { copyLinkAction, homeAction, primary } from "../parts/actions.js";
import { whyNot } from "../parts/name.js";
import { outlook } from "../parts/outlook.js";
import { Invitation } from "../parts/tournament/invitation.js";
import { Report } from "../parts/tournament/report.js";
import { bracketView, matchViews, rowViews } from "../parts/tournament/results.js";
import { redraw } from "../render/render.js";
import { clearTournament, drawTournament } from "../render/tournament.js";
import { championSentence, counted, formatName, pointsPhrase, roundName } from "../show/words.js";
import { errorSentence, shortName } from "../wording.js";

/** @import { Tournament } from "../protocol.js" */
/** @import { Action, View } from "../render/types.js" */
/** @import { Following } from "../session/following.js" */
/** @import { Overview } from "../session/overview.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Variant } from "../variants/types.js" */

export class TournamentScreen {
  #session;
  #overview;
  #following;
  #variant;
  #invitation = new Invitation();
  #report = new Report();
  /**
   * What the visitor has pressed once, and must press again: it cannot be taken back.
   * @type {"end" | "leave" | {remove: string} | undefined}
   */
  #confirming;
  /** Why the name that was asked for cannot be had. */
  #nameRefusal = "";

  /**
   * @param {Session} session
   * @param {Overview} overview
   * @param {Following} following
   * @param {Variant} variant
   */
  constructor(session, overview, following, variant) {
    this.#session = session;
    this.#overview = overview;
    this.#following = following;
    this.#variant = variant;
  }

  refresh() {
    this.#report.retry();
  }

  close() {
    clearTournament();
  }

  /** @returns {View} */
  view() {
    const { tournament, refusal } = this.#following;
    if (!tournament || refusal?.code === "unknown_tournament") {
      if (!refusal) return { title: "Loading…" };
      const title = refusal.code === "unknown_tournament" ? "No such tournament" : "Cannot show it";
      return { title, note: errorSentence(refusal), actions: [homeAction("Try another code")] };
    }
    return {
      title: this.#title(tournament),
      note: this.#note(tournament),
      isGoodNews: tournament.status === "finished" && this.#following.ownRow?.rank === 1,
      actions: this.#actions(tournament),
    };
  }

  drawOwnPart() {
    const { tournament, refusal, ownRow, isHost, wasRemoved } = this.#following;
    if (!tournament || refusal?.code === "unknown_tournament") {
      clearTournament();
      return;
    }
    const { status, standings, system } = tournament;
    const isOpen = status === "open";
    const ownName = this.#session.names.own.name;
    const hasBracket = system === "knockout" && tournament.round > 0;
    const matches = hasBracket ? this.#report.matchesOf(tournament) : undefined;
    const canRemove = isHost && status !== "finished";
    drawTournament({
      about: about(tournament),
      warning: this.#nameRefusal || (refusal ? errorSentence(refusal) : ""),
      joining:
        isOpen && !ownRow && !wasRemoved
          ? { name: ownName, isHost, join: (name) => this.#join(name) }
          : undefined,
      invitation: isOpen && isHost ? this.#invitation.view(tournament.tournament) : undefined,
      own:
        ownRow && tournament.round > 0
          ? `Your rank is ${ownRow.rank} of ${standings.length}, with ${pointsPhrase(ownRow.points)}.`
          : "",
      heading: isOpen ? `${counted(standings.length, "player")} so far` : "Standings",
      rows: rowViews(tournament, ownName, canRemove ? (name) => this.#removal(name) : undefined),
      round: tournament.round > 0 ? roundName(tournament, tournament.round) : "",
      matches: matchViews(tournament, this.#overview.boards, ownName, this.#variant),
      bracket: matches && bracketView(tournament, matches),
    });
  }

  /** @param {Tournament} tournament */
  #title(tournament) {
    const { status, round, standings } = tournament;
    const { ownRow, isHost, wasRemoved } = this.#following;
    if (status === "running") return roundName(tournament, round);
    if (status === "open") {
      if (isHost) return "Let them join";
      if (wasRemoved) return "You are not in";
      return ownRow ? "You are in" : "Join the tournament";
    }
    if (round === 0) return "Called off";
    return ownRow?.rank === 1 ? "You are the champion!" : `${shortName(standings[0].name)} wins`;
  }

  /** @param {Tournament} tournament */
  #note(tournament) {
    const { status, round, standings } = tournament;
    const { ownRow, isHost, wasRemoved } = this.#following;
    if (status === "finished") {
      return round > 0 ? championSentence(tournament) : "It was ended before it began.";
    }
    if (wasRemoved) return "You were taken out of the tournament. You can still follow it here.";
    if (status === "open" && isHost) {
      return standings.length < 2 ? "It can begin once two have joined." : "Begin when all are in.";
    }
    if (ownRow) return outlook(this.#following);
    if (status === "open") return "Choose a name. The games start when the host begins.";
    if (tournament.paused) return "No game begins until half of the players are back.";
    return isHost
      ? "It runs by itself."
      : "It has begun, so it is too late to join. You can watch.";
  }

  /**
   * @param {Tournament} tournament
   * @returns {Action[]}
   */
  #actions({ tournament: code, status, standings }) {
    const following = this.#following;
    const { ownRow, isHost, isJoined } = following;
    const show = {
      label: "Open the show",
      run: () => navigate(addressWith({ tournament: code, show: "" })),
    };
    if (status === "finished") return [homeAction(), show];
    if (this.#confirming === "end" || this.#confirming === "leave") {
      const type = this.#confirming;
      const yes = type === "end" ? "Yes, end it" : "Yes, leave for good";
      return [
        { label: "Go on", run: () => this.#confirm(undefined) },
        { label: yes, run: () => this.#send(type) },
      ];
    }

    /** @type {Action[]} */
    const actions = [];
    const isEntered = ownRow !== undefined && !ownRow.left;
    if (isHost && status === "open") {
      const begin = standings.length < 2 ? undefined : () => this.#send("begin");
      actions.push(primary({ label: "Begin", run: begin }));
    } else if (isEntered && ownRow.present && !isJoined) {
      actions.push(primary({ label: "Play here", run: () => this.#send("join") }));
    }
    // An entrant's tab that showed the show would miss its games.
    if (!isEntered || ownRow.out) actions.push(show);
    actions.push(copyLinkAction(this.#invitation.link(code)));
    if (isEntered && !ownRow.out) {
      const leave = () => (status === "open" ? this.#send("leave") : this.#confirm("leave"));
      actions.push({ label: "Leave", run: leave });
    }
    if (isHost) actions.push({ label: "End", run: () => this.#confirm("end") });
    return actions;
  }

  /**
   * @param {string} name
   * @returns {Action}
   */
  #removal(name) {
    if (typeof this.#confirming === "object" && this.#confirming.remove === name) {
      return primary({ label: "Yes, remove", run: () => this.#send("leave", name) });
    }
    return { label: "Remove", run: () => this.#confirm({ remove: name }) };
  }

  /** @param {"end" | "leave" | {remove: string} | undefined} what */
  #confirm(what) {
    this.#confirming = what;
    redraw();
  }

  /**
   * @param {"join" | "leave" | "begin" | "end"} type
   * @param {string} [name]
   */
  #send(type, name) {
    this.#following.send(type, name);
    this.#confirm(undefined);
  }

  /** @param {string} name */
  async #join(name) {
    const { names } = this.#session;
    this.#nameRefusal = "";
    if (name.trim() !== names.own.name || !this.#session.isOnline) {
      const outcome = await names.rename(name, new AbortController().signal);
      if (outcome.type !== "accepted") this.#nameRefusal = whyNot(outcome);
    }
    if (!this.#nameRefusal) this.#following.send("join");
    redraw();
  }
}

/** @param {Tournament} tournament */
function about({ tournament: code, title, system, variant, rounds, status, move_ms }) {
  const length = status !== "open" && counted(rounds, "round");
  const facts = [
    formatName({ system, variant }),
    length,
    `${move_ms / 1000} s a move`,
    `code ${code}`,
  ];
  return { title, facts: facts.filter(Boolean).join(" · ") };
}
