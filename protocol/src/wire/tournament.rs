//! What is said of tournaments.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::points::Points;
use super::values::{GameId, Kind};
use crate::rules::Variant;

/// How a tournament's players are paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum System {
    /// Every pair meets once.
    RoundRobin,
    /// Players meet those nearest in points, and never twice.
    Swiss,
    /// The loser of a match is out.
    Knockout,
    /// A system of a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// How far a tournament has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentStatus {
    /// Anybody may join.
    Open,
    /// The host has begun it.
    Running,
    /// Its last round is over, or it was ended early.
    Finished,
    /// Only in an entry: the entrant has left, or was removed.
    Left,
    /// A status from a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// What has decided between two players who are level on points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TieBreak {
    /// In Swiss, the sum of the opponents' points.
    Opponents,
    /// The number of games won.
    Wins,
    /// The mean time for a move, in whole tenths of a second.
    Time,
    /// The higher seed.
    Seed,
    /// A tie-break of a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// A request for a new tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Host {
    /// How its players are paired.
    pub system: System,
    /// Up to 64 characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// For Swiss. It is cut to half the entrants, rounded up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    /// The game that is played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<Variant>,
    /// The milliseconds for each move: 100 to 3,600,000, and 20,000 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_ms: Option<u64>,
    /// The milliseconds between a player's games: at most 60,000. By default it is 3,000 if a person is entered, and else none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause_ms: Option<u64>,
}

/// How a tournament stands for one entrant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Entry {
    /// The code.
    pub tournament: Arc<str>,
    /// No game follows finished or left.
    pub status: TournamentStatus,
    /// The game that is played.
    pub variant: Variant,
    /// The round that runs or has just ended, or 0 before the first.
    pub round: u32,
    /// How many rounds there are, or would be with those who have joined so far.
    pub rounds: u32,
    /// How many have joined.
    pub entrants: u32,
    /// From 1. One who is not in the standings has none.
    pub rank: Option<u32>,
    /// The points so far.
    pub points: Points,
    /// Whether it has lost a match of a knock-out.
    pub out: bool,
    /// Another connection of the name has joined, and gets the games from now on.
    #[serde(default, skip_serializing_if = "is_false")]
    pub replaced: bool,
}

/// How a tournament stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tournament {
    /// The code.
    pub tournament: Arc<str>,
    /// Empty, unless the host has given one.
    pub title: Arc<str>,
    /// The host's name.
    pub host: Arc<str>,
    /// How its players are paired.
    pub system: System,
    /// The game that is played.
    pub variant: Variant,
    /// The milliseconds for each move.
    pub move_ms: u64,
    /// How far it has come.
    pub status: TournamentStatus,
    /// From 1, or 0 before the first.
    pub round: u32,
    /// How many rounds there are, or would be with those who have joined so far.
    pub rounds: u32,
    /// No game begins, because most entrants are absent.
    #[serde(default, skip_serializing_if = "is_false")]
    pub paused: bool,
    /// Best first. While it is open, they are in the order of joining.
    pub standings: Vec<Placing>,
    /// This round's.
    pub matches: Vec<Match>,
}

/// One row of a tournament's standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Placing {
    /// From 1, and never shared.
    pub rank: u32,
    /// The name.
    pub name: Arc<str>,
    /// Person or program.
    pub kind: Kind,
    /// One for a win and for a bye in Swiss, and a half for a draw.
    pub points: Points,
    /// Games won, also by forfeit.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost, also by forfeit.
    pub losses: u32,
    /// The mean time for a move, or 0 before the first.
    pub time_ms: u64,
    /// Whether a connection has joined for it. After the end: whether one had then.
    pub present: bool,
    /// It has left, or was removed, after the beginning.
    #[serde(default, skip_serializing_if = "is_false")]
    pub left: bool,
    /// It has lost a match of a knock-out.
    #[serde(default, skip_serializing_if = "is_false")]
    pub out: bool,
    /// What has put it above the next row, if the two are level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tie_break: Option<TieBreak>,
}

/// Two games of two players, one with each side; or a bye.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Match {
    /// From 1.
    pub round: u32,
    /// The first is X in the first game. A bye has no second.
    pub players: (Arc<str>, Option<Arc<str>>),
    /// Each player's, so far.
    pub points: [Points; 2],
    /// Those that have begun, aborted ones too. A forfeit has none.
    pub games: Vec<GameId>,
    /// Nobody until it is done, or if it is level outside a knock-out.
    pub winner: Option<Arc<str>>,
    /// Whether all its results are in.
    pub done: bool,
    /// What has decided a level match of a knock-out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tie_break: Option<TieBreak>,
}

impl Host {
    /// Asks for the usual terms. Set the fields that you want otherwise.
    pub const fn new(system: System) -> Self {
        Self { system, title: None, rounds: None, variant: None, move_ms: None, pause_ms: None }
    }
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_false(flag: &bool) -> bool {
    !flag
}
