// What the session tells the rest of the page, and what it needs from it.

import type { Mark, ServerError, Square, Seek, VariantName } from "../protocol.js";

/** A name, and the secret that proves whose it is. Its `id` outlasts a rename. */
export type Identity = { name: string; token: string; id?: number };

/** All that the session needs to take up its activity again, after a reload or Back. */
export type SessionState = {
  /** The game that is played or watched. */
  game?: number;
  /** The side that this tab plays in that game. Without it, the game is watched. */
  me?: Mark;
  /** What is sought, or how the game was found. */
  seek?: Seek;
  /** Of the seek, or of the game once the server has named it. */
  variant?: VariantName;
  /** A first move that was chosen before the game began. */
  opening?: Square;
  role?: Role;
  /** Whether the visitor has asked for the game after this one. */
  wantsRematch?: true;
  /** While a game is asked for: the name's newest one that is not the answer. */
  knownGame?: number;
  /** The code of the tournament that is followed, also during its games. */
  tournament?: string;
  /** Whether that is shown for a projector. */
  isShow?: true;
  /** A seat stays with this name, whatever name is chosen later. */
  identity?: Identity;
};

/**
 * How the visitor has come to the activity, where that matters.
 *
 * - `inviter`: has made the room of the seek.
 * - `visitor`: has opened the link of a room that two others keep, and watches them.
 * - `inLine`: seeks in such a room nonetheless.
 * - `reviewer`: has opened a finished game of their own by its link.
 */
export type Role = "inviter" | "visitor" | "inLine" | "reviewer";

/** A running game that the session should go to, and the side to play if a seat is free. */
export type GameAndSide = { game: number; me: Mark | undefined };

/**
 * - `open`: either may ask, and neither has.
 * - `asked`: the visitor has asked.
 * - `standing`: the same, but the opponent has left, and is told on coming back.
 * - `wanted`: the opponent has asked.
 * - `off`: it takes a new seek to play again.
 */
export type RematchStatus = "open" | "asked" | "standing" | "wanted" | "off";

/** Somebody's wish to play the visitor. */
export type Request = { name: string; variant?: VariantName } & (
  { type: "rematch"; game: number; me: Mark } | { type: "challenge" }
);

/** A request, a tournament that was left, or a game that no tab or another tab is playing. */
export type Reminder =
  | Request
  | { type: "tournament"; tournament: string }
  | { type: "unattendedGame" | "gameElsewhere"; game: number; me: Mark; variant?: VariantName };

export type MoveOutcome = "sent" | "taken" | "wrongBoard" | "notYourTurn";

export type NameOutcome =
  | { type: "accepted"; identity: Identity }
  | { type: "refused"; error: ServerError }
  | { type: "noAnswer" };

/** Why the activity changed: by `open`, by the visitor's choice, or as the last one's next step. */
export type Cause = "open" | "chosen" | "continued";

export type SessionEvent =
  /** `Session.activity` is a new object. */
  | { type: "activityChanged"; cause: Cause }
  /** Anything may have changed. It comes last, after the other events of the same step. */
  | { type: "stateChanged" }
  /** The server has welcomed a new connection, which can now be asked for lists. */
  | { type: "connected" }
  /** The visitor's name has been changed, in this tab or elsewhere. */
  | { type: "renamed" }
  /** The session will try again by itself. `error` is the server's reason, if it gave one. */
  | { type: "disconnected"; error: ServerError | undefined }
  /** The server refused the visitor's name, so the session has made up another. */
  | { type: "nameRefused"; oldName: string; newName: string }
  | { type: "hostingRefused"; error: ServerError }
  | { type: "yourTurn" }
  /** The activity's game has ended. Each new connection is told so again. */
  | { type: "gameOver" }
  /** A game of the visitor's that this tab does not show has ended. */
  | { type: "ownGameOver"; wasUnattended: boolean };

export type Emit = (event: SessionEvent) => void;

export type KeyValueStorage = {
  load(key: string): string | null;
  save(key: string, value: string): void;
};
