//! Nine small boards, by CodinGame's rules. A `small_board` is one of them.

mod board;
mod moves;
mod small_board;
mod square;

pub use board::{Board, IllegalMove};
pub use moves::Moves;
pub use small_board::SmallBoard;
pub use square::Square;
