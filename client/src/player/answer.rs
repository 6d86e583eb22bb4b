//! What a player gives back for a turn.

use std::fmt;
use std::time::Duration;

use serde::Deserialize;
use ttt_protocol::internal::AnySquare;

use super::spelling::Spelling;

#[derive(Clone, Debug)]
pub struct Answer {
    /// The square may still be illegal: that is for whoever asked to judge.
    pub choice: Result<AnySquare, Fault>,
    /// How it wrote the square.
    pub spelling: Spelling,
    /// The player's own time, which leaves out any start-up.
    pub took: Duration,
    /// What it printed beside its answer.
    pub output: String,
}

/// Why an answer holds no square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    NotASquare(NonSquare),
    Crashed(String),
    /// A crash, but as slow to come as a time-out.
    OutOfMemory(String),
    /// A crash for want of a missing module, or of a part of its file that was left out.
    Lacks(String),
    TimedOut(String),
    /// A bot that is sound cannot play this game, for this reason.
    Declined(String),
    /// A person gave up this game.
    Resigned,
    /// A person gave up this game, and wants no more.
    Quit,
}

/// What a player answered instead of a square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NonSquare {
    /// For people to read.
    pub text: String,
    /// For finding the mistake behind it.
    pub shape: Shape,
}

/// What kind of value an answer is. A function's host sends this as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
pub enum Shape {
    /// A row and a column that are off the board, or have more after them.
    Pair {
        numbers: [i64; 2],
    },
    Board,
    /// What a function gives that returns no value.
    Nothing,
    Other,
}

impl Answer {
    /// The answer of a player that prints nothing, and calls squares by their names.
    pub(super) fn new(choice: Result<AnySquare, Fault>, took: Duration) -> Self {
        Self { choice, spelling: Spelling::Name, took, output: String::new() }
    }

    pub(super) fn crashed(cause: String) -> Self {
        Self::new(Err(Fault::Crashed(cause)), Duration::ZERO)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASquare(given) => {
                write!(f, "it answered {}, which is not a square", given.text)
            }
            Self::Crashed(cause)
            | Self::OutOfMemory(cause)
            | Self::Lacks(cause)
            | Self::TimedOut(cause)
            | Self::Declined(cause) => f.write_str(cause),
            Self::Resigned | Self::Quit => f.write_str("resigned"),
        }
    }
}
