// The words for tournaments: their systems, rounds, points and tie-breaks.

/** @import { ShowData } from "./types.js" */

/** @type {Record<string, string>} */
const SYSTEM_NAMES = { swiss: "Swiss", round_robin: "Round robin", knockout: "Knock-out" };

/** @type {Record<string, string>} */
export const TIE_BREAKS = {
  opponents: "stronger opponents",
  wins: "more wins",
  time: "quicker moves",
  seed: "the higher seed",
  lot: "lot",
};

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

/** A longer name does not fit into a row of the standings. */
const LONGEST_NAME = 26;
const KEPT_START = 8;

/**
 * Writes 1.5 as "1½", and 0.5 as "½".
 * @param {number} points
 */
export function halvesText(points) {
  if (Number.isInteger(points)) return `${points}`;
  return `${Math.floor(points) || ""}½`;
}

/** @param {number} points */
export function pointsPhrase(points) {
  return `${halvesText(points)} ${points > 0 && points <= 1 ? "point" : "points"}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Such as "Swiss", or "Ultimate · Swiss".
 * @param {Pick<ShowData, "system" | "variant">} tournament
 */
export function formatName({ system, variant }) {
  return variant === "ultimate" ? `Ultimate · ${SYSTEM_NAMES[system]}` : SYSTEM_NAMES[system];
}

/**
 * @param {{system: string, rounds: number}} tournament
 * @param {number} round
 */
export function roundName({ system, rounds }, round) {
  const name = system === "knockout" ? LAST_ROUNDS[rounds - round] : undefined;
  return name ?? `Round ${round} of ${rounds}`;
}

/**
 * What the first of a finished tournament has won with, and what decided if that was close.
 * @param {Pick<ShowData, "system" | "round" | "rounds" | "standings" | "matches">} tournament
 */
export function championSentence({ system, round, rounds, standings, matches }) {
  const [first] = standings;
  const last = matches.at(-1);
  if (system === "knockout" && round === rounds && last?.done) {
    const score = [...last.points].sort((a, b) => b - a).map(halvesText);
    const how = last.tie_break ? `, by ${TIE_BREAKS[last.tie_break]}` : "";
    return `Won the final ${score.join("–")}${how}.`;
  }
  const how = first.tie_break ? `, and ahead by ${TIE_BREAKS[first.tie_break]}` : "";
  const isWhole = round === rounds && matches.every((match) => match.done);
  const when = isWhole ? "" : ` It was ended in round ${round} of ${rounds}.`;
  return `${pointsPhrase(first.points)}${how}.${when}`;
}

/**
 * Cuts the long ones of `names` so that what tells each from the others stays.
 * @param {string[]} names
 * @returns {Map<string, string>} Each name, and what is shown for it.
 */
export function distinctShortNames(names) {
  const sorted = [...names].sort().map((name) => [...name]);
  const entries = sorted.map((letters, index) => {
    const neighbours = [sorted[index - 1] ?? [], sorted[index + 1] ?? []];
    const shared = Math.max(...neighbours.map((other) => sharedStart(letters, other)));
    return /** @type {const} */ ([letters.join(""), cutAround(letters, shared)]);
  });
  return new Map(entries);
}

/**
 * @param {string[]} one
 * @param {string[]} other
 */
function sharedStart(one, other) {
  const differs = one.findIndex((letter, index) => letter !== other[index]);
  return differs < 0 ? one.length : differs;
}

/**
 * @param {string[]} letters
 * @param {number} telling The place of the letter that must stay.
 */
function cutAround(letters, telling) {
  if (letters.length <= LONGEST_NAME) return letters.join("");
  if (telling < LONGEST_NAME - 2) return `${letters.slice(0, LONGEST_NAME - 1).join("")}…`;
  const room = LONGEST_NAME - KEPT_START - 2;
  const from = Math.min(telling - room / 2, letters.length - room);
  const end = from + room < letters.length ? "…" : "";
  const kept = [letters.slice(0, KEPT_START), letters.slice(from, from + room)];
  return `${kept[0].join("")}…${kept[1].join("")}${end}`;
}
