//! What a server says of a game, whichever the variant. `B` is its board, and `M` its moves.
//!
//! Each variant has public names for these, with its own types filled in.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::lists::Profile;
use super::points::Points;
use super::values::{GameId, Reason};
use crate::rules::Mark;
use crate::strategy::any_level::AnyLevel;

/// The start of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Start<B, M> {
    /// The game.
    pub game: GameId,
    /// The receiver's side.
    pub me: Mark,
    /// The other player.
    pub opponent: Profile,
    /// Empty, unless the game was resumed.
    pub board: B,
    /// In a series: X's points and O's, before this game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<[Points; 2]>,
    /// The code of its tournament. Such a game has no rematch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Arc<str>>,
    /// For a human: the receiver, as others see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub you: Option<Profile>,
    /// For a human, and in Ultimate: the moves that led to the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<M>,
    /// For a human: the milliseconds left to the side to move, while its clock runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// For a human: the milliseconds that the opponent has for each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent_ms: Option<u64>,
    /// For a human: the opponent's level, if it is the house.
    #[serde(default, deserialize_with = "read_level", skip_serializing_if = "Option::is_none")]
    pub(crate) house: Option<AnyLevel>,
}

/// A later server may have levels that this client lacks.
fn read_level<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<AnyLevel>, D::Error> {
    Ok(AnyLevel::deserialize(Value::deserialize(deserializer)?).ok())
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameOver<B, M> {
    /// The game.
    pub game: GameId,
    /// Nobody for a draw, and for an aborted game.
    pub winner: Option<Mark>,
    /// Why it ended.
    pub reason: Reason,
    /// Every move.
    pub moves: M,
    /// The final position.
    pub board: B,
    /// In a series: X's points and O's, with this game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<[Points; 2]>,
    /// For a human, after a rated game: X's rating and O's, as they stand now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratings: Option<[NewRating; 2]>,
}

/// A player's rating after a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NewRating {
    /// The Glicko-2 rating.
    pub rating: i32,
    /// Whether it is too uncertain to trust.
    pub provisional: bool,
    /// What the game added. It is told only at the moment when the game ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<i32>,
}

/// Where a watched game stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Position<B, M> {
    /// The game.
    pub game: GameId,
    /// Who plays X.
    pub x: Profile,
    /// Who plays O.
    pub o: Profile,
    /// The position.
    pub board: B,
    /// The moves so far.
    pub moves: M,
    /// The milliseconds left to the side to move, while its clock runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// In a series: X's points and O's, before this game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<[Points; 2]>,
    /// A side that has lost its connection, and may resume.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub away: Option<Mark>,
    /// With away: the milliseconds for which that seat is kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grace_ms: Option<u64>,
}

/// One game in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameSummary<M> {
    /// The game.
    pub game: GameId,
    /// Who played X, with today's rating.
    pub x: Profile,
    /// Who played O, with today's rating.
    pub o: Profile,
    /// The moves so far.
    pub moves: M,
    /// Who won, if anybody has.
    pub winner: Option<Mark>,
    /// Why it ended; nothing while it runs.
    pub reason: Option<Reason>,
    /// RFC 3339, in UTC.
    pub started_at: String,
}

impl<B, M> Start<B, M> {
    /// The same message, with the board and the moves as other types.
    pub(crate) fn with<C, N>(self, board: C, moves: Option<N>) -> Start<C, N> {
        let Self {
            game, me, opponent, score, tournament, you, time_ms, opponent_ms, house, ..
        } = self;
        Start {
            game,
            me,
            opponent,
            board,
            score,
            tournament,
            you,
            moves,
            time_ms,
            opponent_ms,
            house,
        }
    }
}

impl<B, M> GameOver<B, M> {
    pub(crate) fn with<C, N>(self, board: C, moves: N) -> GameOver<C, N> {
        let Self { game, winner, reason, score, ratings, .. } = self;
        GameOver { game, winner, reason, moves, board, score, ratings }
    }
}

impl<B, M> Position<B, M> {
    pub(crate) fn with<C, N>(self, board: C, moves: N) -> Position<C, N> {
        let Self { game, x, o, time_ms, score, away, grace_ms, .. } = self;
        Position { game, x, o, board, moves, time_ms, score, away, grace_ms }
    }
}

#[cfg(feature = "internal")]
impl<M> GameSummary<M> {
    pub(crate) fn with<N>(self, moves: N) -> GameSummary<N> {
        let Self { game, x, o, winner, reason, started_at, .. } = self;
        GameSummary { game, x, o, moves, winner, reason, started_at }
    }
}
