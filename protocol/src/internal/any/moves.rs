//! The moves of a game of either variant.

use std::fmt;

use serde::Serialize;

use super::board::{AnyBoard, AnyIllegalMove};
use super::square::AnySquare;
use crate::rules::{Mark, Moves, Variant, ultimate};

/// The legal moves of one game so far, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum AnyMoves {
    /// Up to nine.
    Classic(Moves),
    /// Up to 81.
    Ultimate(ultimate::Moves),
}

impl AnyMoves {
    /// A game that has not begun.
    pub const fn none(variant: Variant) -> Self {
        match variant {
            Variant::Classic => Self::Classic(Moves::NONE),
            Variant::Ultimate => Self::Ultimate(ultimate::Moves::NONE),
        }
    }

    /// Plays `squares` in turn from the empty board.
    pub fn replay(
        variant: Variant,
        squares: impl IntoIterator<Item = AnySquare>,
    ) -> Result<Self, AnyIllegalMove> {
        squares.into_iter().try_fold(Self::none(variant), |moves, square| moves.play(square))
    }

    /// Their game.
    pub const fn variant(&self) -> Variant {
        match self {
            Self::Classic(_) => Variant::Classic,
            Self::Ultimate(_) => Variant::Ultimate,
        }
    }

    /// The moves, if they are of the classic game.
    pub const fn classic(self) -> Option<Moves> {
        match self {
            Self::Classic(moves) => Some(moves),
            Self::Ultimate(_) => None,
        }
    }

    /// These moves and one more.
    pub fn play(&self, square: AnySquare) -> Result<Self, AnyIllegalMove> {
        match (self, square) {
            (Self::Classic(moves), AnySquare::Classic(own)) => Ok(Self::Classic(moves.play(own)?)),
            (Self::Ultimate(moves), AnySquare::Ultimate(own)) => {
                Ok(Self::Ultimate(moves.play(own)?))
            }
            _ => Err(AnyIllegalMove::OtherVariant(square)),
        }
    }

    /// The position that the moves lead to.
    pub const fn board(&self) -> AnyBoard {
        match self {
            Self::Classic(moves) => AnyBoard::Classic(moves.board()),
            Self::Ultimate(moves) => AnyBoard::Ultimate(*moves),
        }
    }

    /// The side to move, or `None` once the game is over.
    pub fn turn(&self) -> Option<Mark> {
        match self {
            Self::Classic(moves) => moves.board().turn(),
            Self::Ultimate(moves) => moves.board().turn(),
        }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        match self {
            Self::Classic(moves) => moves.len(),
            Self::Ultimate(moves) => moves.len(),
        }
    }

    /// Whether the game has not begun.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The squares, in the order in which they were played.
    pub fn squares(self) -> impl DoubleEndedIterator<Item = AnySquare> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |index| match self {
            Self::Classic(moves) => moves[index].into(),
            Self::Ultimate(moves) => moves[index].into(),
        })
    }

    /// The latest move.
    pub fn last(self) -> Option<AnySquare> {
        self.squares().next_back()
    }

    /// The game as it stood after `count` moves, or after all if there are fewer.
    #[expect(clippy::missing_panics_doc, reason = "the beginning of a game is a game")]
    pub fn first(&self, count: usize) -> Self {
        Self::replay(self.variant(), self.squares().take(count)).expect("the moves are legal")
    }
}

impl From<Moves> for AnyMoves {
    fn from(moves: Moves) -> Self {
        Self::Classic(moves)
    }
}

impl From<ultimate::Moves> for AnyMoves {
    fn from(moves: ultimate::Moves) -> Self {
        Self::Ultimate(moves)
    }
}

/// Like `B2 A1 C3`.
impl fmt::Display for AnyMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.squares().map(|square| square.to_string()).collect::<Vec<_>>().join(" "))
    }
}
