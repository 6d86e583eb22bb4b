//! How a game ended.

use crate::rules::{Mark, Outcome};
use crate::wire::Reason;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` for a draw, and for an aborted game.
    pub winner: Option<Mark>,
    /// Why.
    pub reason: Reason,
}

impl Ending {
    /// Whether the game counts for a rating, a score or a series. An aborted one does not.
    pub fn counts(self) -> bool {
        self.reason != Reason::Aborted
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        let reason = match outcome {
            Outcome::Win(_) => Reason::ThreeInARow,
            Outcome::Draw => Reason::BoardFull,
        };
        Self { winner: outcome.winner(), reason }
    }
}
