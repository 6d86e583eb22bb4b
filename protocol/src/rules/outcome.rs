//! How a game ends on the board.

use std::fmt;

use super::mark::Mark;

/// How a game ends on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side has three in a row or, in Ultimate, more small boards when all are closed.
    Win(Mark),
    /// No move is left, and nobody has won.
    Draw,
}

impl Outcome {
    /// The side that won, unless it is a draw.
    pub const fn winner(self) -> Option<Mark> {
        match self {
            Self::Win(mark) => Some(mark),
            Self::Draw => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(mark) => write!(f, "{mark} wins"),
            Self::Draw => f.write_str("Draw"),
        }
    }
}
