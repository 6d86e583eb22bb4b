//! The moves of one game, in order.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize, Serializer};

use super::board::{Board, IllegalMove};
use super::square::Square;

/// The legal moves of one game so far, in order. It reads like a slice of squares.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Vec<Square>")]
pub struct Moves {
    /// Only the first `board.ply()` count.
    squares: [Square; 81],
    board: Board,
}

impl Moves {
    /// A game that has not begun.
    pub const NONE: Self = Self { squares: [Square(0); 81], board: Board::EMPTY };

    /// Plays `squares` in turn from the empty board.
    pub fn replay(squares: impl IntoIterator<Item = Square>) -> Result<Self, IllegalMove> {
        squares.into_iter().try_fold(Self::NONE, Self::play)
    }

    /// These moves and one more.
    pub fn play(mut self, square: Square) -> Result<Self, IllegalMove> {
        let played = self.len();
        self.board = self.board.play(square)?;
        self.squares[played] = square;
        Ok(self)
    }

    /// The position that the moves lead to.
    pub const fn board(self) -> Board {
        self.board
    }
}

impl Deref for Moves {
    type Target = [Square];

    fn deref(&self) -> &[Square] {
        &self.squares[..self.board.ply() as usize]
    }
}

impl TryFrom<Vec<Square>> for Moves {
    type Error = IllegalMove;

    fn try_from(squares: Vec<Square>) -> Result<Self, IllegalMove> {
        Self::replay(squares)
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
