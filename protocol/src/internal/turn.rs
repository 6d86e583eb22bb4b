//! What a player is asked.

use std::time::Duration;

use super::any::AnyBoard;
use crate::rules::Mark;

/// A position in which a move is due, and the time for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The position.
    pub board: AnyBoard,
    /// The side to move.
    pub me: Mark,
    /// The time that is left, or `None` if there is no clock.
    pub time: Option<Duration>,
}

impl Turn {
    /// The turn of the side to move on `board`, unless the game is over.
    pub fn new(board: AnyBoard, time: Option<Duration>) -> Option<Self> {
        Some(Self { board, me: board.turn()?, time })
    }
}
