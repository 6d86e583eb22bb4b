// What render/ is given to draw: data, and the functions to call when the visitor acts.

import type { Mark, Player, ReviewStep, Square, Terms } from "../protocol.js";

/** What a screen shows, apart from its lists. A part that is left out is hidden. */
export type View = {
  title: string;
  note?: string;
  /** The side whose colour the title and the clock take. */
  accent?: Mark | null;
  /** Whether the title tells of a win, which has one colour for both sides. */
  isGoodNews?: boolean;
  /** When the time for this move, or to come back, runs out, as `Date.now()` counts. */
  deadline?: number;
  board?: BoardView;
  variantChoice?: ChoiceView;
  choice?: ChoiceView;
  players?: PlayerView[];
  /** The link that brings a friend into the room, shown as text and as a QR code. */
  inviteLink?: string;
  actions?: Action[];
  review?: ReviewView;
  standing?: StandingView;
  tips?: Tip[];
  hosting?: HostingView;
};

export type BoardView = {
  /** The moves whose marks are on the board. */
  moves: Square[];
  /** The square that is highlighted as the last move. */
  last?: Square;
  /** A move that is on its way to the server. It is shown faintly, and not as made. */
  unconfirmed?: Square;
  /** Whether the game has ended, and whether it has ended in this very position. */
  isReviewed?: boolean;
  isOver?: boolean;
  winning?: Square[];
  /** The square of a blunder that is being reviewed, and the squares that were better. */
  blunder?: Square;
  better?: Square[];
  /** The side whose marks appear after a moment, because it answers at once. */
  delayed?: Mark;
  /** Whether it pulses, to show that an opponent is being sought. */
  pulses?: boolean;
  /** The mark that a click would place now. */
  markToPlace?: Mark;
  /** It is there for as long as the visitor plays, also between turns. */
  choose?(square: Square): void;
};

/** What differs between the boards of the variants. board.js makes a button for each square. */
export type BoardLayout = {
  /** The style sheets know it by this. */
  name: string;
  /** In reading order. */
  squares: Square[];
  /** What the board holds, given those buttons. */
  arrange(buttons: HTMLButtonElement[]): HTMLElement[];
  /** Whether this click plays its square. */
  isMove(click: MouseEvent, square: Square): boolean;
  /** It follows the drawing of the marks. */
  draw?(view: BoardView | undefined): void;
};

export type ChoiceView = {
  label: string;
  options: { label: string; isChosen: boolean; choose(): void }[];
};

export type PlayerView = {
  mark: Mark;
  player: Player;
  /** As it is shown. */
  name: string;
  /** Of the player's own page. */
  address: string;
  opensNewTab?: boolean;
  isYou?: boolean;
  isToMove: boolean;
  ratingChange: number;
  /** In the series. */
  points?: number;
};

/** A button. Without `run`, it is disabled. */
export type Action = { label: string; primary?: boolean; run?(): void };

/** Advice, perhaps with a command for a terminal. */
export type Tip = { text: string; command?: string; isWarning?: boolean };

export type ReviewView = {
  steps: ReviewStep[];
  /** How many moves are on the board. */
  moveCount: number;
  verdict: string;
  goTo(moveCount: number): void;
};

export type StandingView = Record<"heading" | "rating" | "rank" | "record" | "explanation", string>;

export type HostingView = {
  /** The one that the form offers first. */
  variant: string;
  /** The code of a tournament to go back to. */
  remembered?: string;
  open(code: string): void;
  host(terms: Terms): void;
};

// A tournament's screen draws these by itself.

export type TournamentView = {
  about: { title: string; facts: string };
  warning: string;
  joining?: { name: string; isHost: boolean; join(name: string): void };
  invitation?: InvitationView;
  /** How the visitor stands. */
  own: string;
  heading: string;
  rows: PlacingView[];
  round: string;
  matches: MatchView[];
  bracket?: BracketRound[];
};

export type InvitationView = {
  code: string;
  link: string;
  qr?: string;
  tips: Tip[];
  isLocal: boolean;
};

export type PlacingView = Record<"name" | "detail" | "points", string> & {
  rank: number;
  isYou: boolean;
  leads: boolean;
  removal?: Action;
};

export type MatchView = {
  players: { name: string; points: string; hasWon: boolean }[];
  note: string;
  /** Of its latest game. */
  address?: string;
  /** With a board: its squares in reading order, from 0, and who is X. */
  moves?: number[];
  x?: string;
  variant?: string;
};

/** A match that is yet to be paired is an empty place. */
export type BracketRound = { name: string; matches: (MatchView | undefined)[] };

// These stand above every screen.

export type ReminderView = { text: string; label: string; run(): void; ignore?(): void };

/** The `signal` of each command is aborted when the dialog closes. */
export type NameView = {
  name: string;
  token: string;
  pageAddress: string;
  /** The link that brings the name to another device, once the server has welcomed it. */
  link?: string;
  /** The other names that this browser has had. */
  others: { label: string; run(): void }[];
  rename(name: string, signal: AbortSignal): void;
  useToken(name: string, token: string, signal: AbortSignal): void;
};

// The lists are drawn apart from the view, each when its reply comes.

export type ListId = "live" | "finished" | "people" | "bots";

export type ListView = {
  heading: string;
  rows: Row[];
  /** What stands in place of the rows if there are none. Without it, the list is hidden. */
  emptyText?: string;
  /** It is there if the list has more rows than these. */
  showMore?(): void;
};

export type Row = {
  address: string;
  /** The nine marks of a game's thumbnail, or a player's rank. */
  icon: (Mark | undefined)[] | number;
  text: string;
  detail: string;
  /** It stands at the end, in bold. */
  value: string;
  tooltip?: string;
  isYou?: boolean;
};
