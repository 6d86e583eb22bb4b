//! The game itself. Only this module knows what three in a row is.
//!
//! A `mark` goes on a `square` of the `board`, and `moves` lists them in order. `by_mark` holds one
//! value for each side.

mod board;
mod by_mark;
mod mark;
mod moves;
mod square;

pub use board::{Board, IllegalMove, ImpossibleBoard, Outcome};
pub use by_mark::ByMark;
pub use mark::Mark;
pub use moves::Moves;
pub use square::{NotASquare, Square};
