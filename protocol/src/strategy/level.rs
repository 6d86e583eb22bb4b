//! The five levels, as values.

use std::fmt;
use std::str::FromStr;

use rand::Rng;
use rand::seq::IteratorRandom;
use serde::{Deserialize, Serialize};

use super::solved::{careful_mask, mask, solution};
use crate::escape::excerpt;
use crate::rules::{Board, Mark, Square};

/// A built-in player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// The first empty square, scanning from the top left.
    First,
    /// Any empty square.
    Random,
    /// A win if there is one, else a block, else any empty square.
    Careful,
    /// As careful, but only moves that keep the position's worth.
    #[default]
    Perfect,
    /// Of perfect's moves, those with the best chance to beat random.
    Cunning,
}

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a level; choose first, random, careful, perfect or cunning")]
pub struct UnknownLevel(String);

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] =
        &[Self::First, Self::Random, Self::Careful, Self::Perfect, Self::Cunning];

    /// The moves that this level rates best, in reading order. There are none once the game
    /// is over.
    pub fn candidates(self, board: Board) -> impl Iterator<Item = Square> + Clone {
        Square::in_mask(match (self, board.turn()) {
            (_, None) => 0,
            (Self::First, _) => mask(board.empty_squares().take(1)),
            (Self::Random, _) => mask(board.empty_squares()),
            (Self::Careful, Some(me)) => careful_mask(board, me),
            (Self::Perfect, _) => solution(board).perfect,
            (Self::Cunning, _) => solution(board).cunning,
        })
    }

    /// One of the [candidates](Self::candidates), at random.
    pub fn choose(self, board: Board, rng: &mut impl Rng) -> Option<Square> {
        self.candidates(board).choose(rng)
    }

    /// [`choose`](Self::choose) in plain arrays: `me`'s move as `[row, col]`. Either side may have
    /// begun the game. `None` if `me` cannot be the one to move on `rows`.
    pub fn answer(self, rows: [[u8; 3]; 3], me: Mark, rng: &mut impl Rng) -> Option<[u8; 2]> {
        // A game that O began is an ordinary one with the marks swapped.
        let board =
            board_for(rows, me).or_else(|| board_for(with_marks_swapped(rows), me.other()))?;
        let square = self.choose(board, rng)?;
        Some([square.row(), square.col()])
    }

    /// The name that commands and the wire use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Random => "random",
            Self::Careful => "careful",
            Self::Perfect => "perfect",
            Self::Cunning => "cunning",
        }
    }
}

/// The board that `rows` show, if `mover` is to move on it.
fn board_for(rows: [[u8; 3]; 3], mover: Mark) -> Option<Board> {
    Board::try_from(rows).ok().filter(|board| board.turn() == Some(mover))
}

fn with_marks_swapped(rows: [[u8; 3]; 3]) -> [[u8; 3]; 3] {
    let swap = |cell| Mark::from_number(cell).map_or(cell, |mark| mark.other().number());
    rows.map(|row| row.map(swap))
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        let found = Self::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| UnknownLevel(excerpt(text, 40)))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
