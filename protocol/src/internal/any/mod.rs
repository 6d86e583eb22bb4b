//! One type over both games, for each thing that differs between them.
//!
//! - A `square`, a `board` and the `moves` know their variant, and hand the work to its rules.
//! - A `level` plays one game or both.
//! - A `message` is a server's, converted from and to the wire's types.
//! - `by_variant` holds one value for each game.

mod board;
mod by_variant;
mod level;
mod message;
mod moves;
mod square;

pub use board::{AnyBoard, AnyIllegalMove};
pub use by_variant::{ByVariant, VARIANTS};
pub use level::{NotALevel, WrongLevel};
pub use message::{AnyGameOver, AnyGameSummary, AnyMessage, AnyPosition, AnyStart};
pub use moves::AnyMoves;
pub use square::AnySquare;
