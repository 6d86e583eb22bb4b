// What the show is given, and what it makes of that.

export type ShowData = {
  title: string;
  system: string;
  /** It is the classic game, unless this is "ultimate". */
  variant?: string;
  status: string;
  /** How many rounds have begun, and how many there are. */
  round: number;
  rounds: number;
  /** It was stopped, so its leader is no champion. */
  isPartial?: boolean;
  isPaused?: boolean;
  /** As they are now, best first. */
  standings: Ranked[];
  /** Of all rounds so far. */
  matches: ShownMatch[];
  /** In the order of play. */
  gamesOf(match: ShownMatch): ShownGame[];
  /** While it is open. */
  invitation?: Invitation;
  /** The host can start it from the show. */
  begin?(): void;
};

export type Ranked = {
  rank: number;
  name: string;
  points: number;
  tie_break?: string;
  /** Only on a server. */
  present?: boolean;
};

export type ShownMatch = {
  round: number;
  players: [string, string | null];
  points: [number, number];
  games?: number[];
  winner: string | null;
  done: boolean;
  tie_break?: string;
};

/** Squares are counted in reading order, from 0. */
export type ShownGame = {
  x: string;
  moves: number[];
  /** The squares of three in a row. Ultimate needs none, as its moves tell them. */
  line: number[];
  /** 1 is X and 2 is O. A running game has neither this nor `null`. */
  winner?: number | null;
  /** Whether it was won otherwise than on the board. */
  isForfeit?: boolean;
};

export type ShownBoard = Pick<ShownGame, "moves" | "line"> & Pick<ShowData, "variant">;

/** Small boards are counted in reading order, from 0. */
export type UltimatePosition = {
  /** As on the wire: 0 is open, 1 is X's, 2 is O's and 3 is drawn. */
  boards: number[];
  /** The boards of three in a row. */
  line: number[];
  /** The boards in which the next move may be made. There are none once the game is played out. */
  due: number[];
};

export type Invitation = { code: string; link: string; qr?: string; isLocal: boolean };

/** Where the show stands. */
export type Place = {
  /** 0 is the opening, then come the rounds, and the last is the champion's. */
  slide: number;
  /** How long the slide has been shown, or has been revealed. */
  ticks: number;
  /** Whether its round's results are out. */
  isRevealed: boolean;
};

export type Slide = {
  title: string;
  label: string;
  hint: string;
  opening?: { summary: string; names: string[]; pages: string; invitation?: Invitation };
  round?: { cards: Card[]; size: string; byes: string; pages: string };
  champion?: { heading: string; names: string[]; sentence: string; others: Row[] };
  table?: { heading: string; rows: Row[]; size: string; pages: string };
};

export type Card = {
  board: ShownBoard;
  players: { name: string; side: string; points: string; hasWon: boolean }[];
  note: string;
};

export type Row = { rank: string; name: string; points: string; leads: boolean };
