// A variant as a value: all that the screens and their parts do not have in common between games.

import type { Mark, Result, ReviewReply, ReviewStep, Square, VariantName } from "../protocol.js";
import type { BoardLayout } from "../render/types.js";

/** What a sentence calls each side. */
export type NameOf = (mark: Mark) => string;

export type Variant = {
  name: VariantName;
  /** What each level of the house is called, and how it plays, from the weakest to the strongest. */
  levels: Map<string, { label: string; style: string }>;
  defaultLevel: string;
  layout: BoardLayout;
  /** The nine marks that stand for a game in a list. */
  thumbnail(moves: Square[]): (Mark | undefined)[];
  /** It fails if the server is needed, and does not answer. */
  review(moves: Square[]): Promise<ReviewReply>;

  /** What a sentence calls one game of it. */
  gameNoun: string;
  /** The heading of a list or a rating that is this variant's alone. */
  heading(text: string): string;
  /** For a running game that has a move. `me` is the reader's side, unless the reader only watches. */
  lastMoveNote(moves: Square[], nameOf: NameOf, me?: Mark): string;
  /** Why an empty square cannot be played, in a game where that can be. */
  wrongBoardNote?(square: Square, moves: Square[]): string;
  resultExplanation(result: Result, nameOf: NameOf, moves: Square[]): string;
  /** `moves` end with that step. */
  stepVerdict(step: ReviewStep, nameOf: NameOf, moves: Square[]): string;
  gameVerdict(steps: ReviewStep[], result: Result, nameOf: NameOf): string;
};
