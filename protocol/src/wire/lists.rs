//! How a server describes players.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::values::Kind;

/// A player, as others see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Profile {
    /// The name.
    pub name: Arc<str>,
    /// Person or program.
    pub kind: Kind,
    /// The Glicko-2 rating. A guest has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<i32>,
    /// With a rating: whether it is too uncertain to trust.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provisional: Option<bool>,
}

/// One name on the leaderboard. The counts are of rated games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Standing {
    /// The name.
    pub name: Arc<str>,
    /// What it was in its latest rated game.
    pub kind: Kind,
    /// The Glicko-2 rating.
    pub rating: i32,
    /// How uncertain the rating is.
    pub deviation: i32,
    /// Whether the rating is too uncertain to trust.
    #[serde(default)]
    pub provisional: bool,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

/// All that is known of one name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlayerDetails {
    /// The name, as its owner spells it.
    pub name: Arc<str>,
    /// Its number, if a token claims it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player_id: Option<u64>,
    /// Its row of the leaderboard, once it has played a rated game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standing: Option<Standing>,
    /// With a standing: its place among the names of its kind, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u64>,
    /// The query's, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_id: Option<u64>,
}
