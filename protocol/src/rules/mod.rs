//! The games themselves. Only this module knows what three in a row is.
//!
//! Each `variant` has a folder, `classic` and `ultimate`, in which a `mark` goes on a `square` of
//! the `board`, and `moves` lists them in order. They share the `lines`, the `outcome`, and the
//! reading of a `square_name`. `by_mark` holds one value for each side.

mod by_mark;
mod classic;
pub mod lines;
mod mark;
mod outcome;
mod square_name;
pub mod ultimate;
mod variant;

pub use by_mark::ByMark;
pub use classic::{Board, IllegalMove, ImpossibleBoard, Moves, Square};
pub use mark::Mark;
pub use outcome::Outcome;
pub use square_name::NotASquare;
pub use variant::Variant;
