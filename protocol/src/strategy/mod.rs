//! The solved game, and five levels of play.
//!
//! Each level is a function from a board to a move for the side whose turn it is, or `None` once
//! the game is over. It picks at random among the moves that it rates equally. [`Level`] names the
//! same five as values, and answers in plain arrays too:
//!
//! ```
//! use ttt_protocol::{Mark, rand, strategy::Level};
//!
//! let rows = [[0, 0, 1], [1, 0, 0], [0, 2, 0]];
//! assert_eq!(Level::Perfect.answer(rows, Mark::O, &mut rand::rng()), Some([1, 1]));
//! ```

mod level;
mod review;
mod solved;

use rand::Rng;

pub use level::{Level, UnknownLevel};
#[doc(hidden)]
pub use review::{Step, review};
pub use solved::{Worth, worth};

use crate::{Board, Square};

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
