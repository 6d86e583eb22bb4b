//! One match, or one bye, and what has come of it.

use std::time::Duration;

use crate::wire::GameId;

/// Two players and their games. Whatever comes in twos is the first player's, then the second's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// It is X in the first game.
    pub first: usize,
    /// Nobody, for a bye.
    pub second: Option<usize>,
    /// In the order of play.
    pub results: Vec<GameResult>,
    /// The games that have begun, also those that came to no result.
    pub games: Vec<GameId>,
    /// What the two have taken for their moves.
    pub times: [MoveTimes; 2],
}

/// How one game of a match has counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum GameResult {
    FirstWon,
    SecondWon,
    Drawn,
    BothAbsent,
}

/// How long some moves have taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveTimes {
    /// All of them together.
    pub total: Duration,
    /// How many they were.
    pub moves: u32,
}

impl Pairing {
    /// One in which nothing has been played.
    pub fn new(first: usize, second: Option<usize>) -> Self {
        Self { first, second, results: Vec::new(), games: Vec::new(), times: Default::default() }
    }

    /// Both players, unless it is a bye.
    pub fn both(&self) -> Option<[usize; 2]> {
        Some([self.first, self.second?])
    }

    /// Its one or two players.
    pub fn players(&self) -> impl Iterator<Item = usize> + use<> {
        [Some(self.first), self.second].into_iter().flatten()
    }

    /// Adds the result of a game that was played out, and that `winner` won if anybody did.
    pub fn count_game(&mut self, winner: Option<usize>) {
        self.results.push(match winner {
            Some(winner) if winner == self.first => GameResult::FirstWon,
            Some(_) => GameResult::SecondWon,
            None => GameResult::Drawn,
        });
    }
}

impl GameResult {
    /// Twice the points that it gives each player.
    pub(super) fn halves(self) -> [u32; 2] {
        match self {
            Self::FirstWon => [2, 0],
            Self::SecondWon => [0, 2],
            Self::Drawn => [1, 1],
            Self::BothAbsent => [0, 0],
        }
    }
}

impl MoveTimes {
    /// A single move.
    pub fn one(time: Duration) -> Self {
        Self { total: time, moves: 1 }
    }

    /// Counts those moves too.
    pub fn add(&mut self, more: Self) {
        self.total = self.total.saturating_add(more.total);
        self.moves = self.moves.saturating_add(more.moves);
    }

    pub(super) fn mean(self) -> Option<Duration> {
        self.total.checked_div(self.moves)
    }

    /// The mean in whole tenths of a second, so that the network decides nothing. One who has never
    /// moved is quicker than nobody.
    pub(super) fn slowness(self) -> u128 {
        self.mean().map_or(u128::MAX, |mean| mean.as_millis() / 100)
    }
}
