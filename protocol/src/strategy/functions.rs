//! Each level as a function.

use rand::Rng;

use super::level::Level;
use crate::rules::{Board, Square};

/// The first empty square, scanning from the top left.
pub fn first(board: Board) -> Option<Square> {
    Level::First.candidates(board).next()
}

/// Any empty square.
pub fn random(board: Board, rng: &mut impl Rng) -> Option<Square> {
    Level::Random.choose(board, rng)
}

/// A win if there is one, else a block, else any empty square.
pub fn careful(board: Board, rng: &mut impl Rng) -> Option<Square> {
    Level::Careful.choose(board, rng)
}

/// Of [`careful`]'s moves, one that keeps the position's worth. It never loses.
pub fn perfect(board: Board, rng: &mut impl Rng) -> Option<Square> {
    Level::Perfect.choose(board, rng)
}

/// Of [`perfect`]'s moves, one with the best chance to beat [`random`].
pub fn cunning(board: Board, rng: &mut impl Rng) -> Option<Square> {
    Level::Cunning.choose(board, rng)
}
