//! The moves of one game, in order.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize, Serializer};

use super::board::{Board, IllegalMove};
use super::square::Square;

/// The legal moves of one game so far, in order. It reads like a slice of squares.
///
/// ```
/// use ttt_protocol::Moves;
///
/// let moves = Moves::NONE.play("b2".parse()?)?.play("a1".parse()?)?;
///
/// assert_eq!(moves.to_string(), "B2 A1");
/// assert_eq!(moves.board().rows(), [[0, 0, 0], [0, 1, 0], [2, 0, 0]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Vec<Square>")]
pub struct Moves {
    /// Only the first `board.ply()` count.
    squares: [Square; 9],
    board: Board,
}

impl Moves {
    /// A game that has not begun.
    pub const NONE: Self = Self { squares: Square::ALL, board: Board::EMPTY };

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

impl Default for Moves {
    fn default() -> Self {
        Self::NONE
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

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(Square::to_string).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
