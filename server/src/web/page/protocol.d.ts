// What the server sends, as far as the page uses it. docs/protocol.md is the reference.
// Files that end in .d.ts are for `tsc` alone, and no browser loads them.

/** X is 1, and O is 2. */
export type Mark = 1 | 2;

/** The rows from the top, with 0 for an empty square. */
export type Board = (Mark | 0)[][];

/** A name such as "B2". */
export type Square = string;

/** Messages and links leave the classic game unnamed. */
export type VariantName = "ultimate" | undefined;

export type Rating = { rating: number; provisional: boolean };

/** `change` is what the game added. It comes only as the game ends, and not when told again. */
export type NewRating = Rating & { change?: number };

/** A guest has no rating. */
export type Player = { name: string; kind: string } & Partial<Rating>;

export type Result = { winner: Mark | null; reason: string | null };

/** One side of a running game, which the server keeps for a name. */
export type Seat = { game: number; me: Mark; connected: boolean; variant?: VariantName };

/** What a `seek` asks for. With no field, it is a game against anyone. */
export type Seek = {
  room?: string;
  house?: string;
  opponent?: string;
  me?: Mark;
  move_ms?: number;
  variant?: VariantName;
};

export type Hello = { name?: string; token: string; player_id?: number; replaces?: number };

/** The points of a series: X's, and O's. */
export type Score = [number, number];

export type RematchRequest = { game: number; me: Mark; name: string; variant?: VariantName };

export type Query = { variant?: VariantName } & (
  | { type: "games"; live?: boolean; player?: string; before?: number; limit: number }
  | { type: "leaderboard"; kind: string; limit: number }
  | { type: "player"; name: string }
);

/** A reply has the type of its query. */
export type ReplyTo<Asked extends Query> = Extract<Message, { type: Asked["type"] }>;

export type ListedGame = Result & {
  game: number;
  x: Player;
  o: Player;
  moves: Square[];
  started_at: string;
};

export type Leader = Required<Player> & { wins: number; draws: number; losses: number };

// The messages

export type Welcome = {
  type: "welcome";
  name: string;
  seats: Seat[];
  player_id: number;
  connection_id: number;
};

export type InboxMessage = {
  type: "inbox";
  name: string;
  seats: Seat[];
  rematches: RematchRequest[];
  challenges: { name: string; variant?: VariantName }[];
};

/** `me` is there if the game in the room is the name's own. */
export type Occupied = { type: "occupied"; game: number; me?: Mark };

export type Renamed = { type: "renamed"; name: string; request_id?: number };

export type Start = {
  type: "start";
  game: number;
  variant?: VariantName;
  me: Mark;
  you: Player;
  opponent: Player;
  moves: Square[];
  /** What the side to move has left. It is absent while the game is paused. */
  time_ms?: number;
  /** The opponent's whole time for each move. */
  opponent_ms: number;
  /** The level, if the opponent is the house. */
  house?: string;
  score?: Score;
  tournament?: string;
};

/** The server asks for a move. */
export type Invitation = {
  type: "invitation";
  game: number;
  ply: number;
  time_ms: number;
  board: Board;
  /** These two come only in Ultimate. */
  moves?: Square[];
  legal?: Square[];
};

export type Opponent = {
  type: "opponent";
  game: number;
  status: string;
  time_ms?: number;
  grace_ms?: number;
  name?: string;
};

export type Position = {
  type: "position";
  game: number;
  variant?: VariantName;
  x: Player;
  o: Player;
  moves: Square[];
  time_ms?: number;
  score?: Score;
  away?: Mark;
  grace_ms?: number;
};

export type GameOver = Result & {
  type: "game_over";
  game: number;
  moves: Square[];
  /** X's and O's, after a rated game. */
  ratings?: [NewRating, NewRating];
  score?: Score;
};

export type Games = { type: "games"; games: ListedGame[]; request_id?: number };

export type Leaderboard = { type: "leaderboard"; players: Leader[]; request_id?: number };

export type PlayerDetails = {
  type: "player";
  name: string;
  player_id?: number;
  standing?: Leader;
  rank?: number;
  request_id?: number;
};

export type ServerError = {
  type: "error";
  code: string;
  message: string;
  game?: number;
  tournament?: string;
  request_id?: number;
};

/** What a `host` asks for. */
export type Terms = { system: string; title: string; move_ms: number; variant: string };

export type Entry = { type: "entry"; status: string; replaced?: boolean };

export type Tournament = {
  type: "tournament";
  tournament: string;
  title: string;
  host: string;
  system: string;
  /** Here the classic game has its name too. */
  variant: string;
  move_ms: number;
  status: string;
  round: number;
  rounds: number;
  paused?: boolean;
  standings: Placing[];
  matches: Match[];
};

export type Placing = Record<"rank" | "points" | "wins" | "draws" | "losses", number> & {
  name: string;
  kind: string;
  present: boolean;
  left?: boolean;
  out?: boolean;
  tie_break?: string;
};

export type Match = {
  round: number;
  players: [string, string | null];
  points: [number, number];
  games: number[];
  winner: string | null;
  done: boolean;
  tie_break?: string;
};

export type Message =
  | Entry
  | Tournament
  | Welcome
  | Start
  | Invitation
  | Opponent
  | Position
  | GameOver
  | Games
  | Leaderboard
  | PlayerDetails
  | InboxMessage
  | Occupied
  | Renamed
  | ServerError
  | { type: "next_game"; game: number }
  | { type: "waiting" | "pong" };

// The reply of /api/review, which docs/web.md describes

export type ReviewStep = {
  mark: Mark;
  square: Square;
  /** Only a solved game has these two. */
  best?: string;
  worth?: string;
  better: Square[];
};

export type ReviewReply = { steps: ReviewStep[]; winning_squares: Square[] };

// A game in the reply of /api/tournaments/CODE

export type ReportedGame = Result & {
  game: number;
  x: string;
  moves: Square[];
  winning_squares: Square[];
};
