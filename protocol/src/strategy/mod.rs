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

// `solved` knows what each move is worth, `level` chooses by that, and `functions` wraps each level.
// Ultimate's levels `search`, and `any_level` names those of both games. Neither is promised.
pub(crate) mod any_level;
mod functions;
mod level;
#[cfg(feature = "internal")]
pub(crate) mod search;
mod solved;

pub use functions::{careful, cunning, first, perfect, random};
pub use level::{Level, UnknownLevel};
pub use solved::{Worth, worth};
