//! What a game adds to a score.

use super::ending::Ending;
use crate::rules::Mark;
use crate::wire::Points;

impl Points {
    /// Two halves make a point.
    pub const fn from_halves(halves: u32) -> Self {
        Self(halves)
    }

    /// With what a game adds for the side `mark`.
    pub fn with_result(self, mark: Mark, ending: Ending) -> Self {
        let halves = match ending.winner {
            Some(winner) if winner == mark => 2,
            None if ending.counts() => 1,
            Some(_) | None => 0,
        };
        Self(self.0.saturating_add(halves))
    }
}
