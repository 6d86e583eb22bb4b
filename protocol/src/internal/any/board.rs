//! A position of either game.

use std::fmt;

use super::square::AnySquare;
use crate::internal::ending::Ending;
use crate::rules::ultimate::{self, SmallBoard};
use crate::rules::{Board, IllegalMove, Mark, Variant};
use crate::wire::Reason;

/// A position of either game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyBoard {
    /// The marks are all that there is to know.
    Classic(Board),
    /// The moves belong to it, since a player is told them with each turn.
    Ultimate(ultimate::Moves),
}

/// Why a square cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnyIllegalMove {
    /// By the classic rules.
    #[error(transparent)]
    Classic(#[from] IllegalMove),
    /// By Ultimate's.
    #[error(transparent)]
    Ultimate(#[from] ultimate::IllegalMove),
    /// It was read for the other variant.
    #[error("{0} is a square of another game")]
    OtherVariant(AnySquare),
}

impl AnyBoard {
    /// The board before the first move.
    pub const fn empty(variant: Variant) -> Self {
        match variant {
            Variant::Classic => Self::Classic(Board::EMPTY),
            Variant::Ultimate => Self::Ultimate(ultimate::Moves::NONE),
        }
    }

    /// Its game.
    pub const fn variant(&self) -> Variant {
        match self {
            Self::Classic(_) => Variant::Classic,
            Self::Ultimate(_) => Variant::Ultimate,
        }
    }

    /// The board, if it is one of the classic game.
    pub const fn classic(self) -> Option<Board> {
        match self {
            Self::Classic(board) => Some(board),
            Self::Ultimate(_) => None,
        }
    }

    /// The mark on `square`.
    pub fn get(&self, square: AnySquare) -> Option<Mark> {
        match (self, square) {
            (Self::Classic(board), AnySquare::Classic(square)) => board.get(square),
            (Self::Ultimate(moves), AnySquare::Ultimate(square)) => moves.board().get(square),
            _ => None,
        }
    }

    /// How many marks are on the board.
    pub const fn ply(&self) -> u32 {
        match self {
            Self::Classic(board) => board.ply(),
            Self::Ultimate(moves) => moves.board().ply(),
        }
    }

    /// The side to move, or `None` once the game is over.
    pub fn turn(&self) -> Option<Mark> {
        match self {
            Self::Classic(board) => board.turn(),
            Self::Ultimate(moves) => moves.board().turn(),
        }
    }

    /// The squares that can be played, in reading order. There are none once the game is over.
    pub fn legal(&self) -> Vec<AnySquare> {
        match self {
            Self::Classic(board) => board.successors().map(|(square, _)| square.into()).collect(),
            Self::Ultimate(moves) => moves.board().legal().map(Into::into).collect(),
        }
    }

    /// The board after the side to move has played `square`.
    pub fn play(&self, square: AnySquare) -> Result<Self, AnyIllegalMove> {
        match (self, square) {
            (Self::Classic(board), AnySquare::Classic(own)) => Ok(Self::Classic(board.play(own)?)),
            (Self::Ultimate(moves), AnySquare::Ultimate(own)) => {
                Ok(Self::Ultimate(moves.play(own)?))
            }
            _ => Err(AnyIllegalMove::OtherVariant(square)),
        }
    }

    /// The result, or `None` while the game goes on.
    pub fn ending(&self) -> Option<Ending> {
        match self {
            Self::Classic(board) => board.outcome().map(Ending::from),
            Self::Ultimate(moves) => {
                let mut ending = Ending::from(moves.board().outcome()?);
                if ending.winner.is_some() && moves.board().winning_boards().count() == 0 {
                    ending.reason = Reason::MoreBoards;
                }
                Some(ending)
            }
        }
    }

    /// The squares of the winning line. In Ultimate, they are all those of its small boards.
    pub fn winning_squares(&self) -> Vec<AnySquare> {
        match self {
            Self::Classic(board) => board.winning_squares().map(Into::into).collect(),
            Self::Ultimate(moves) => {
                let squares_of =
                    |small| SmallBoard::ALL.map(|place| ultimate::Square::within(small, place));
                moves.board().winning_boards().flat_map(squares_of).map(Into::into).collect()
            }
        }
    }

    /// The board as data, top row first, with 0 for empty, 1 for X and 2 for O.
    pub fn rows(&self) -> Vec<Vec<u8>> {
        match self {
            Self::Classic(board) => board.rows().map(Vec::from).into(),
            Self::Ultimate(moves) => moves.board().rows().map(Vec::from).into(),
        }
    }
}

impl From<Board> for AnyBoard {
    fn from(board: Board) -> Self {
        Self::Classic(board)
    }
}

impl fmt::Display for AnyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic(board) => board.fmt(f),
            Self::Ultimate(moves) => moves.board().fmt(f),
        }
    }
}
