//! What a client says.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::seek::{Seek, read_seek};
use super::tournament::Host;
use super::values::{GameId, Kind, PROTOCOL};
use crate::rules::{Mark, Variant};

/// A message from a client to the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientMessage {
    /// Comes first, once. Answered by welcome.
    Hello(Hello),
    /// Asks for one game. Answered by start, or by waiting and later start.
    Seek(#[serde(deserialize_with = "read_seek")] Seek),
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
    /// The games that the client can play beside the classic one. It hears of no others.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "read_variants")]
    pub variants: Vec<Variant>,
}

/// A move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Move {
    /// The game.
    pub game: GameId,
    /// What was sent as the square. Only its game can say which one that is, if any.
    #[serde(deserialize_with = "read_square")]
    #[cfg_attr(test, schemars(schema_with = "square_schema"))]
    pub(crate) square: Value,
    /// The invitation's ply. With it, a move that is sent twice counts once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<u32>,
}

/// Which games to list. The default is the 50 newest finished ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GamesQuery {
    /// The games of this variant, and by default the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<Variant>,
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
    /// The ratings in this variant, and by default the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<Variant>,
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
    /// Its rating in this variant, and by default the classic one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<Variant>,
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

impl Move {
    pub(crate) fn new(game: GameId, square: impl fmt::Display, ply: u32) -> Self {
        Self { game, square: square.to_string().into(), ply: Some(ply) }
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
            variants: Vec::new(),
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

/// A later client may name variants that this server lacks.
fn read_variants<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Variant>, D::Error> {
    let names = Option::<Vec<String>>::deserialize(deserializer)?.unwrap_or_default();
    let known = |name: String| Variant::deserialize(Value::String(name)).ok();
    Ok(names.into_iter().filter_map(known).collect())
}

/// A value that is no square is an illegal move, not a bad message, so it must survive parsing.
fn read_square<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    Option::<Value>::deserialize(deserializer)?.ok_or_else(|| D::Error::missing_field("square"))
}

#[cfg(test)]
fn square_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "oneOf": [
        { "description": "A name such as B2, read leniently.", "type": "string" },
        {
            "description": "[row, col], from 0 at the top left.",
            "type": "array", "minItems": 2, "maxItems": 2,
            "items": { "type": "integer", "minimum": 0, "maximum": 8 },
        },
    ]})
}
