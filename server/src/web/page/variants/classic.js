// The classic game. The server judges its moves.

import { SQUARES, markOn } from "../notation.js";
import { isSingleClick } from "../render/dom.js";
import { gameVerdict, lastMoveSentence, resultExplanation, stepVerdict } from "../wording.js";

/** @import { Square } from "../protocol.js" */
/** @import { Variant } from "./types.js" */

const PATIENCE_MS = 10_000;

/** @type {Variant} */
export const CLASSIC = {
  name: undefined,
  levels: new Map([
    ["first", { label: "Easiest", style: "always takes the first empty square" }],
    ["random", { label: "Easy", style: "plays anywhere" }],
    ["careful", { label: "Medium", style: "wins and blocks, but can be trapped" }],
    ["perfect", { label: "Hard", style: "makes no mistakes, so aim for a draw" }],
    ["cunning", { label: "Unbeatable", style: "never loses, and sets traps" }],
  ]),
  defaultLevel: "careful",
  layout: {
    name: "classic",
    squares: SQUARES,
    arrange: (buttons) => buttons,
    isMove: isSingleClick,
  },
  thumbnail: (moves) => SQUARES.map((square) => markOn(square, moves)),
  review,
  gameNoun: "game",
  heading: (text) => text,
  lastMoveNote: lastMoveSentence,
  resultExplanation,
  stepVerdict,
  gameVerdict,
};

/** @param {Square[]} moves */
async function review(moves) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), PATIENCE_MS);
  const response = await fetch(`api/review?moves=${moves.join(",")}`, { signal: abort.signal });
  if (!response.ok) throw new Error(`the review got status ${response.status}`);
  return response.json();
}
