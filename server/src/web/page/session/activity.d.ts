// An activity is what the visitor is doing: idle, seeking, playing, watching, or the overview of a
// tournament. It holds the rules and the state of that one thing,
// and the session replaces it when the visitor does another.

import type { Message, Seat, Seek } from "../protocol.js";
import type { Connection } from "./connection.js";
import type { Identities } from "./identity.js";
import type { Inbox } from "./inbox.js";
import type { Emit, GameAndSide, KeyValueStorage, SessionState } from "./types.js";

/**
 * An activity outlives its connections. For each one, the session calls these in order:
 *
 * 1. `gameToSwitchTo`, at the welcome. If it names a game, that game's activity takes over.
 * 2. `onConnected`.
 * 3. `onMessage`, for each further message.
 * 4. `onDisconnected`, unless the activity has been replaced by then.
 *
 * The `start` of another game makes a new `Playing` on the same connection. That one begins at
 * step 3, with the `start`.
 */
export interface Activity {
  readonly kind: "idle" | "seeking" | "playing" | "watching" | "overview";
  /** The activity keeps it up to date, so that a reload can take it up again. */
  state: SessionState;
  /** Looks among the name's seats for a game that the visitor should be in instead. */
  gameToSwitchTo(seats: Seat[]): GameAndSide | undefined;
  /** A new connection has no seek, seat or watch, so this asks for what the activity needs. */
  onConnected(seats: Seat[]): void;
  onMessage(message: Message): void;
  /** It is also called after each attempt to connect that fails. */
  onDisconnected(): void;
}

/** What the session lends to each of its activities. */
export type Context = {
  connection: Connection;
  identities: Identities;
  inbox: Inbox;
  storage: KeyValueStorage;
  emit: Emit;
  /** These put another activity in the place of the present one, on a new connection. */
  goToGame(state: SessionState): void;
  goToSeek(seek: Seek): void;
};
