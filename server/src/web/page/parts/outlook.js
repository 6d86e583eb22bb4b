// What happens next for an entrant who is between two games.

import { shortName } from "../wording.js";

/** @import { Following } from "../session/following.js" */

/** @param {Following} following */
export function outlook({ tournament, ownRow, ownMatch, isJoined, wasRemoved }) {
  if (!tournament || !ownRow) return "";
  const { system, status, round, rounds, standings, matches } = tournament;
  if (status === "finished") return "The tournament is over.";
  if (wasRemoved) return "You have no more games.";
  if (ownRow.left) return "You have left, and have no more games.";
  if (ownRow.out) return "You are out. Stay to see who wins.";
  if (!isJoined && ownRow.present) return "Your games go to another tab or device.";
  if (status === "open") return "Keep this page open. Your first game starts here by itself.";
  if (tournament.paused) return "No game begins until half of the players are back.";
  if (!ownMatch) return "";

  const opponent = standings.find((row) => row !== ownRow && ownMatch.players.includes(row.name));
  if (opponent && !ownMatch.done) {
    const name = shortName(opponent.name);
    if (!opponent.present) return `${name} is away, and forfeits unless back soon.`;
    const isFirstGame = ownMatch.points.every((points) => points === 0);
    return isFirstGame
      ? `You play ${name} in a moment.`
      : `You play ${name} again in a moment, with sides swapped.`;
  }
  const left = matches.filter((match) => !match.done).length;
  const next = round < rounds ? "The next round starts" : "The ranks are final";
  const when = `after ${left} more ${left === 1 ? "match" : "matches"}`;
  if (opponent) return `${next} ${when}.`;
  return `You have a bye${system === "swiss" ? ", which is a point" : ""}. ${next} ${when}.`;
}
