//! The small values that messages are made of.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The version of the protocol that these types speak.
pub const PROTOCOL: u32 = 1;

/// Where a server listens unless it is told otherwise.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7878";

/// A game's number. One server never uses it twice, and it stays below 2^53.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GameId(pub u64);

/// Who is playing, which decides the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A program.
    #[default]
    Bot,
    /// A person.
    Human,
    /// A kind from a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// Something that a server can do, and the first release could not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Feature {
    /// A seek's `move_ms`.
    Clock,
    /// A seek's `opponent` and `at_once`.
    Opponent,
    /// The messages rename and player, a hello's `player_id`, and a leaderboard's `kind`.
    Rename,
    /// Scores, rematches at any time, occupied rooms, the inbox, and a hello's `replaces`.
    Series,
    /// The messages host, join, leave, begin, end and follow.
    Tournaments,
    /// A hello's `variants`, and the variant ultimate.
    Ultimate,
    /// A feature of a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The winner has three in a row.
    ThreeInARow,
    /// A draw.
    BoardFull,
    /// The loser gave up.
    Resigned,
    /// The loser's clock ran out.
    Timeout,
    /// The loser made too many illegal moves in one turn.
    IllegalMove,
    /// The loser's connection dropped for good.
    Disconnected,
    /// The loser's program failed. Only in games without a server.
    Crashed,
    /// A restart or the end of its tournament has cut the game off. No winner, not a draw, not rated.
    Aborted,
    /// In Ultimate: all small boards are closed, and the winner has more of them.
    MoreBoards,
    /// A reason from a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// News of the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// After a game: asks for a rematch.
    WantsRematch,
    /// After a game: the offer of a rematch is over. In a series, either may still ask anew.
    Left,
    /// During a game: has lost its connection, and may resume.
    Away,
    /// During a game: has resumed. After one: has come back, and is told of the request that waits.
    Back,
    /// During a game, for a human: has changed its name.
    Renamed,
    /// A status from a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// What kind of error the server reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The square cannot be played, or is none. A fresh invitation follows, on the same clock.
    IllegalMove,
    /// The move came out of turn, and was dropped.
    NotYourTurn,
    /// The move's ply is not the position's.
    Stale,
    /// There is no such game, it has ended, or the sender has no seat in it.
    UnknownGame,
    /// The line is not a message of this protocol.
    BadMessage,
    /// Only ping may come before hello.
    HelloFirst,
    /// The server does not speak that version.
    UnsupportedProtocol,
    /// The name, room or title is not allowed.
    BadName,
    /// The name is claimed with another token.
    NameTaken,
    /// The sender may not do that, or not now; or the token is not that of the `player_id`.
    NotAllowed,
    /// Nobody of that name has claimed it or played.
    UnknownPlayer,
    /// No tournament has that code.
    UnknownTournament,
    /// Another connection has resumed this seat.
    Replaced,
    /// The line was over 8 KiB. The connection closes.
    TooLong,
    /// One of the server's limits was reached.
    Limit,
    /// The server could not read its own database.
    Internal,
    /// The server is stopping. The connection closes.
    ShuttingDown,
    /// The game or the tournament is of a variant that the hello has not named.
    UnsupportedVariant,
    /// A code from a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// The `move_ms` that a seek or a host may name.
#[cfg(feature = "internal")]
pub const MOVE_MS: std::ops::RangeInclusive<u64> = 100..=3_600_000;

/// The longest `pause_ms` that a host may name.
#[cfg(feature = "internal")]
pub const LONGEST_PAUSE: Duration = Duration::from_mins(1);

/// A time as the wire gives it.
pub fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

/// Shows each of these as it is on the wire.
macro_rules! display_as_serialized {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}

display_as_serialized!(GameId, Kind, Reason, Status, Code);
