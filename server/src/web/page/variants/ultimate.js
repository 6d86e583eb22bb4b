// Ultimate tic-tac-toe. This file, and all that only it imports, are fetched when they are first
// needed.

import { O, X, markOfPly } from "../notation.js";
import { loadStyles } from "../render/styles.js";
import { ULTIMATE_LAYOUT } from "../render/ultimate/layout.js";
import { positionAfter } from "../show/ultimate.js";
import * as wording from "./ultimate-wording.js";

/** @import { ReviewReply, Square } from "../protocol.js" */
/** @import { Variant } from "./types.js" */

await loadStyles("ultimate.css");

/** @type {Variant} */
export const ULTIMATE = {
  name: "ultimate",
  levels: new Map([
    ["easy", { label: "Easy", style: "hardly looks ahead" }],
    ["medium", { label: "Medium", style: "looks a few moves ahead" }],
    ["hard", { label: "Hard", style: "looks far ahead, and is hard to beat" }],
  ]),
  defaultLevel: "easy",
  layout: ULTIMATE_LAYOUT,
  thumbnail,
  review,
  gameNoun: "Ultimate game",
  heading: (text) => `${text} · Ultimate`,
  lastMoveNote: wording.lastMoveNote,
  wrongBoardNote: wording.wrongBoardNote,
  resultExplanation: wording.ultimateResultExplanation,
  stepVerdict: (_step, nameOf, moves) => wording.stepSentence(moves, nameOf),
  gameVerdict: wording.gameSummary,
};

/**
 * A list has room only for who has won each small board.
 * @param {Square[]} moves
 */
function thumbnail(moves) {
  return positionAfter(moves).boards.map((owner) =>
    owner === X || owner === O ? owner : undefined,
  );
}

/**
 * The game is not solved, so no move is judged. The layout finds a winning line by itself.
 * @param {Square[]} moves
 * @returns {Promise<ReviewReply>}
 */
async function review(moves) {
  const steps = moves.map((square, ply) => ({ mark: markOfPly(ply), square, better: [] }));
  return { steps, winning_squares: [] };
}
