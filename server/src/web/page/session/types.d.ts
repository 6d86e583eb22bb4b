// What the session tells the rest of the page, and what it needs from it.

import type { Mark, ServerError, Square, Seek } from "../protocol.js";

/** A name, and the secret that proves whose it is. */
export type Identity = { name: string; token: string };

/** The points of the games in a row against one opponent. */
export type Series = {
  against: string;
  mine: number;
  theirs: number;
  /** The number of the latest game that the points include, or 0 before the first has ended. */
  lastGame: number;
};

/** All that the session needs to take up its activity again, after a reload or Back. */
export type SessionState = {
  /** The game that is played or watched. */
  game?: number;
  /** The side that this tab plays in that game. Without it, the game is watched. */
  me?: Mark;
  /** What is sought, or how the game was found. */
  seek?: Seek;
  /** A first move that was chosen before the game began. */
  opening?: Square;
  series?: Series;
  /** A seat stays with this name, whatever name is chosen later. */
  identity?: Identity;
};

/** A running game that the session should go to, and the side to play if a seat is free. */
export type GameAndSide = { game: number; me: Mark | undefined };

/**
 * - `open`: both players are still there, and neither has asked.
 * - `asked`: the visitor has asked.
 * - `wanted`: the opponent has asked.
 * - `off`: it takes a new seek to play again.
 */
export type Rematch = "open" | "asked" | "wanted" | "off";

export type MoveOutcome = "sent" | "taken" | "notYourTurn";

export type RenameOutcome =
  | { type: "renamed"; gameKeepsOldName: boolean }
  | { type: "refused"; error: ServerError }
  | { type: "noAnswer" };

/** Why the activity changed: by `open`, by a new seek, or to play or watch a certain game. */
export type Cause = "open" | "seek" | "game";

export type SessionEvent =
  /** `Session.activity` is a new object. */
  | { type: "activityChanged"; cause: Cause }
  /** Anything may have changed. It comes last, after the other events of the same step. */
  | { type: "stateChanged" }
  /** The server has welcomed a new connection, which can now be asked for lists. */
  | { type: "connected"; name: string }
  /** The session will try again by itself. `error` is the server's reason, if it gave one. */
  | { type: "disconnected"; error: ServerError | undefined }
  /** The server refused the visitor's name, so the session has made up another. */
  | { type: "nameRefused"; oldName: string; newName: string }
  | { type: "yourTurn" }
  /** The activity's game has ended. Each new connection is told so again. */
  | { type: "gameOver" }
  /** A game of the visitor's that no tab was playing has ended. */
  | { type: "unattendedGameOver" };

export type Emit = (event: SessionEvent) => void;

export type KeyValueStorage = {
  load(key: string): string | null;
  save(key: string, value: string): void;
};
