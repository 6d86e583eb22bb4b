//! How a game ended.

use std::fmt;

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

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        let reason = match outcome {
            Outcome::Win(_) => Reason::ThreeInARow,
            Outcome::Draw => Reason::BoardFull,
        };
        Self { winner: outcome.winner(), reason }
    }
}

/// Always holds `X wins`, `O wins`, `Draw` or `Aborted`: scripts look for those.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner else {
            return f.write_str(if self.reason == Reason::Aborted { "Aborted" } else { "Draw" });
        };
        let loser = winner.other();
        write!(f, "{winner} wins")?;
        match self.reason {
            Reason::ThreeInARow => write!(f, " with three in a row"),
            Reason::Resigned => write!(f, ": {loser} resigned"),
            Reason::Timeout => write!(f, ": {loser} ran out of time"),
            Reason::IllegalMove => write!(f, ": {loser} made an illegal move"),
            Reason::Disconnected => write!(f, ": {loser} left"),
            Reason::Crashed => write!(f, ": {loser} crashed"),
            Reason::BoardFull | Reason::Aborted | Reason::Unknown => Ok(()),
        }
    }
}
