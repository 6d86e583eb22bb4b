//! Three in a row, on nine squares.

mod board;
mod moves;
mod square;

pub use board::{Board, IllegalMove, ImpossibleBoard};
pub use moves::Moves;
pub use square::Square;
