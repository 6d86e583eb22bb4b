//! Monte Carlo tree search, for a good move in Ultimate.
//!
//! - `search` spends the playouts and the time that it is given on growing a `tree`.
//! - Each `node` of the tree is a move, with what is known of it.
//! - A `playout` judges a move by playing on at random to the end of the game.
//! - A `position` is a board in the form that is fastest to play on, made of sets of `places`.

mod node;
mod places;
mod playout;
mod position;
mod search;
mod tree;

pub use search::search;
