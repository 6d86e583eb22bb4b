//! What a client says.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::tournament::Host;
use super::values::{GameId, Kind, PROTOCOL};
use crate::rules::{Mark, NotASquare, Square};
use crate::strategy::Level;

/// A message from a client to the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientMessage {
    /// Comes first, once. Answered by welcome.
    Hello(Hello),
    /// Asks for one game. Answered by start, or by waiting and later start.
    Seek(Seek),
    /// Withdraws this connection's seeks and rematch requests. Answered by cancelled.
    Cancel,
    /// Answers an invitation.
    Move(Move),
    /// Gives up a game, also out of turn.
    #[non_exhaustive]
    Resign {
        /// The running game.
        game: GameId,
    },
    /// Asks to play the same opponent again, with sides swapped.
    #[non_exhaustive]
    Rematch {
        /// A game with a human in it that ended within the last 60 s, or the last one of a series.
        game: GameId,
        /// Between two people in a series: the request stands, though the other is slow or has left.
        #[serde(skip_serializing_if = "Option::is_none")]
        wait: Option<bool>,
    },
    /// Changes a claimed name, and keeps all that it has. Answered by renamed.
    #[non_exhaustive]
    Rename {
        /// The new name.
        name: String,
        /// Any number. The reply carries it back.
        #[serde(skip_serializing_if = "Option::is_none")]
        request_id: Option<u64>,
    },
    /// Asks what waits for this name: its games, and who wants to play it. Answered by inbox.
    #[non_exhaustive]
    Inbox {},
    /// Answered by pong, also before hello.
    Ping,
    /// Takes a claimed name's seat back.
    #[non_exhaustive]
    Resume {
        /// The game.
        game: GameId,
        /// The seat.
        me: Mark,
    },
    /// Asks for a position now and after each move, and for the result.
    #[non_exhaustive]
    Watch {
        /// A running or finished game.
        game: GameId,
    },
    /// Asks for a page of games.
    Games(GamesQuery),
    /// Asks for the best-rated names.
    Leaderboard(LeaderboardQuery),
    /// Asks for one name's rating, record and rank.
    Player(PlayerQuery),
    /// Opens a tournament, and follows it. Answered by tournament.
    Host(Host),
    /// Enters a tournament, or has an entrant's games sent to this connection. Answered by entry.
    #[non_exhaustive]
    Join {
        /// The code, in any letter case.
        tournament: String,
    },
    /// Leaves a tournament. Answered by entry, or by tournament if the host removes another.
    #[non_exhaustive]
    Leave {
        /// The code, in any letter case.
        tournament: String,
        /// For the host: whom to remove.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    },
    /// For the host: starts the first round. Answered by tournament.
    #[non_exhaustive]
    Begin {
        /// The code, in any letter case.
        tournament: String,
    },
    /// For the host: aborts the running games, and lets the standings stand. Answered by tournament.
    #[non_exhaustive]
    End {
        /// The code, in any letter case.
        tournament: String,
    },
    /// Asks for tournament now and after changes, in place of any other that is followed.
    #[non_exhaustive]
    Follow {
        /// The code, in any letter case.
        tournament: String,
    },
}

/// A greeting. The default is a bot whose name the server makes up.
///
/// Messages may gain fields, so begin with the default and set those that you want:
///
/// ```
/// use ttt_protocol::wire::{ClientMessage, Hello};
///
/// let mut hello = Hello::default();
/// hello.name = Some("ada".into());
/// let line = ClientMessage::Hello(hello).to_line();
/// assert_eq!(line.trim_end(), r#"{"type":"hello","protocol":1,"name":"ada"}"#);
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(description = "A greeting."))]
#[non_exhaustive]
pub struct Hello {
    /// The version that the client speaks.
    pub protocol: u32,
    /// 1 to 32 characters of any script.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A bot unless it says otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// A secret of 16 to 128 characters that claims the name, or proves the claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    /// From an earlier welcome. With its token it finds the name, also after a rename.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player_id: Option<u64>,
    /// The `connection_id` of an earlier welcome of this name. That connection is closed first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<u64>,
}

/// A wish for a game. The default takes any opponent and either side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Seek {
    /// Pairs only with seeks in the same room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// The side to play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub me: Option<Mark>,
    /// Starts at once against the server's own bot of this level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub house: Option<Level>,
    /// Is not used up: pairs with every seek that fits and is not on standby itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standby: Option<bool>,
    /// With standby: it is passed over while its connection has this many games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_once: Option<u32>,
    /// Both sides' milliseconds for each move: 100 to 3,600,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_ms: Option<u64>,
    /// Pairs only with a seek of this name, and takes that one's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    /// Any number. An error about this seek carries it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_id: Option<u64>,
}

/// A move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Move {
    /// The game.
    pub game: GameId,
    /// The square, or why what was sent is none.
    #[serde(serialize_with = "write_square", deserialize_with = "read_square")]
    #[cfg_attr(test, schemars(schema_with = "square_schema"))]
    pub(crate) square: Result<Square, NotASquare>,
    /// The invitation's ply. With it, a move that is sent twice counts once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<u32>,
}

/// Which games to list. The default is the 50 newest finished ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GamesQuery {
    /// Running games instead of finished ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live: Option<bool>,
    /// Only this name's games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// Only games with a lower number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<GameId>,
    /// How many: 50 by default, and at most 1,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
    /// Any number. The reply carries it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_id: Option<u64>,
}

/// How much of the leaderboard to list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LeaderboardQuery {
    /// Only people, or only bots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// How many: 50 by default, and at most 1,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
    /// Any number. The reply carries it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_id: Option<u64>,
}

/// Which name to describe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlayerQuery {
    /// The name.
    pub name: String,
    /// Any number. The reply carries it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_id: Option<u64>,
}

impl ClientMessage {
    /// Makes a [`Resign`](Self::Resign).
    pub const fn resign(game: GameId) -> Self {
        Self::Resign { game }
    }

    /// Makes a [`Rematch`](Self::Rematch).
    pub const fn rematch(game: GameId) -> Self {
        Self::Rematch { game, wait: None }
    }

    /// Makes a [`Rename`](Self::Rename).
    pub fn rename(name: impl Into<String>) -> Self {
        Self::Rename { name: name.into(), request_id: None }
    }

    /// Makes an [`Inbox`](Self::Inbox).
    pub const fn inbox() -> Self {
        Self::Inbox {}
    }

    /// Makes a [`Resume`](Self::Resume).
    pub const fn resume(game: GameId, me: Mark) -> Self {
        Self::Resume { game, me }
    }

    /// Makes a [`Watch`](Self::Watch).
    pub const fn watch(game: GameId) -> Self {
        Self::Watch { game }
    }

    /// Makes a [`Join`](Self::Join).
    pub fn join(tournament: impl Into<String>) -> Self {
        Self::Join { tournament: tournament.into() }
    }

    /// Makes a [`Leave`](Self::Leave).
    pub fn leave(tournament: impl Into<String>, name: Option<String>) -> Self {
        Self::Leave { tournament: tournament.into(), name }
    }

    /// Makes a [`Begin`](Self::Begin).
    pub fn begin(tournament: impl Into<String>) -> Self {
        Self::Begin { tournament: tournament.into() }
    }

    /// Makes an [`End`](Self::End).
    pub fn end(tournament: impl Into<String>) -> Self {
        Self::End { tournament: tournament.into() }
    }

    /// Makes a [`Follow`](Self::Follow).
    pub fn follow(tournament: impl Into<String>) -> Self {
        Self::Follow { tournament: tournament.into() }
    }
}

impl Default for Hello {
    fn default() -> Self {
        Self {
            protocol: PROTOCOL,
            name: None,
            kind: None,
            token: None,
            player_id: None,
            replaces: None,
        }
    }
}

/// Leaves out the token, so that it reaches no log.
impl fmt::Debug for Hello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hello")
            .field("protocol", &self.protocol)
            .field("name", &self.name)
            .field("kind", &self.kind)
            .finish_non_exhaustive()
    }
}

fn write_square<S: Serializer>(
    square: &Result<Square, NotASquare>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match square {
        Ok(square) => square.serialize(serializer),
        Err(_) => serializer.serialize_str(""),
    }
}

/// A value that is no square is an illegal move, not a bad message, so it must survive parsing.
fn read_square<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Result<Square, NotASquare>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Null => Err(D::Error::missing_field("square")),
        Value::String(text) => Ok(text.parse()),
        pair @ Value::Array(_) => Ok(square_at(&pair).ok_or_else(|| NotASquare::bad_pair(pair))),
        other => Ok(Err(NotASquare::bad_name(other))),
    }
}

/// The square that `[row, col]` means.
fn square_at(pair: &Value) -> Option<Square> {
    let [row, col] = pair.as_array()?.as_slice() else { return None };
    let index = |value: &Value| u8::try_from(value.as_u64()?).ok();
    Square::new(index(row)?, index(col)?)
}

#[cfg(test)]
fn square_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "oneOf": [
        { "description": "A name such as B2, read leniently.", "type": "string" },
        {
            "description": "[row, col], from 0 at the top left.",
            "type": "array", "minItems": 2, "maxItems": 2, "items": { "enum": [0, 1, 2] },
        },
    ]})
}
