// The types of the page, for `tsc` alone. No browser loads this file.

// The wire, as far as the page uses it. docs/protocol.md is the reference.

type Mark = 1 | 2;
type Board = (Mark | 0)[][];
type Profile = { name: string; kind?: string; rating?: number; provisional?: boolean };
type Standing = Required<Profile> & { wins: number; draws: number; losses: number };
type Result = { winner: Mark | null; reason: string | null };
type Summary = Result & { game: number; x: Profile; o: Profile; moves: string[]; started_at: string };
type Welcome = { type: "welcome"; name: string; seats: { game: number; me: Mark; connected: boolean }[] };
type Start = { type: "start"; game: number; me: Mark; opponent: Profile; board: Board };
type Played = { board: Board; moves: string[] };
type Invitation = { type: "invitation"; game: number; ply: number; time_ms: number; board: Board };
type Problem = { type: "error"; code: string; message: string; game?: number };
type Page = { type: "games" | "leaderboard"; games?: Summary[]; players?: Standing[] };
type Message =
  | Welcome
  | Start
  | Invitation
  | Problem
  | Page
  | { type: "waiting" | "pong" }
  | { type: "opponent"; game: number; status: string }
  | ({ type: "position"; game: number; x: Profile; o: Profile; time_ms?: number } & Played)
  | ({ type: "game_over"; game: number } & Played & Result);

// The reply of /api/review.

type Step = { mark: Mark; square: string; board: Board; best: string; worth: string; better: string[] };
type Review = { steps: Step[]; winning_squares: string[] };

// What a tab remembers in its history entry, which outlives a reload.

type Identity = { name: string; token: string };

/** The fields of a `seek`. */
type Wish = { room?: string; house?: string; me?: Mark };

/** Points against one opponent, and the latest game that is counted in them. */
type Series = { against: string; mine: number; theirs: number; counted: number };

type Visit = {
  /** Who this tab is. A seat stays with its name, whatever is chosen later. */
  who?: Identity;
  /** The game that is sought, or how the present one was found. */
  wish?: Wish;
  /** The side that this tab plays in the game of its address. */
  me?: Mark;
  /** A first move, chosen before the game began. */
  opening?: string;
  series?: Series;
};

// Screens hear messages and describe themselves as a view. Only stage.js and lists.js draw.

type Scene = {
  view(): View;
  /** Called on each new connection. */
  greet(welcome: Welcome): void;
  hear(message: Message): void;
  /** Called every few seconds while the page is seen. */
  refresh?(): void;
};

type View = {
  title: string;
  note?: string;
  /** The side whose colour the title takes. */
  accent?: Mark | null;
  /** When the time for this move runs out, as `Date.now()` counts. */
  deadline?: number;
  board?: BoardView;
  /** Whether the levels of the house are on offer. */
  levels?: boolean;
  plates?: Plate[];
  /** An invitation, shown as text and as a QR code. */
  link?: string;
  actions?: Action[];
  review?: ReviewView;
  tips?: Tip[];
};

type BoardView = {
  board?: Board;
  /** The mark that a click would place. */
  turn?: Mark;
  /** A move that is sent, and not yet confirmed. */
  pending?: { square: string; mark: Mark };
  last?: string;
  winning?: string[];
  /** After a blunder, the squares that were better. */
  better?: string[];
  /** The side whose marks appear after a moment, because it answers at once. */
  paced?: Mark;
  /** Whether it waits for an opponent. */
  idle?: boolean;
  choose?(square: string): void;
};

type Plate = {
  mark: Mark;
  player: Profile;
  isYou?: boolean;
  toMove: boolean;
  /** The change of rating that this game made. */
  gain?: number;
  points?: number;
};

/** Without `run`, the button is disabled. */
type Action = { label: string; primary?: boolean; run?(): void };
type Tip = { text: string; command: string; warns?: boolean };

/** `shown` counts the moves on the board. */
type ReviewView = { steps: Step[]; shown: number; verdict: string; show(count: number): void };
