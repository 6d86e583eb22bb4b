//! The rules, the built-in players and the wire messages of ttt, networked tic-tac-toe.
//!
//! - The game: [`Board`], [`Square`], [`Mark`], [`Outcome`] and [`Moves`].
//! - [`strategy`]: the solved game, and five levels of play.
//! - [`wire`]: what a client and a server say to each other.
//! - [`ultimate`]: the game on nine boards, and its messages.
//!
//! Nothing here opens a socket or reads a clock, so it fits blocking and async programs alike.
//! `examples/bot.rs` is a whole network bot.
//!
//! ```
//! use ttt_protocol::{Board, Mark, Outcome, rand, strategy};
//!
//! let board = Board::try_from([[1, 1, 0], [2, 0, 0], [0, 2, 0]])?;
//! let square = strategy::perfect(board, &mut rand::rng()).expect("the game is not over");
//!
//! assert_eq!(square.to_string(), "C3");
//! assert_eq!(board.play(square)?.outcome(), Some(Outcome::Win(Mark::X)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What is documented here keeps working in later releases. The feature `internal` adds what
//! `ttt-server` and `ttt-client` share, which may change at any time.

mod escape;
#[cfg(feature = "internal")]
pub mod internal;
mod rules;
pub mod strategy;
pub mod ultimate;
pub mod wire;

pub use rand;
pub use rules::{Board, IllegalMove, ImpossibleBoard, Mark, Moves, NotASquare, Outcome, Square};
