//! What each message and each deadline does, as functions over the manager's state.
//!
//! A connection goes from `hello` to `disconnect`. A game goes from `seek` or `rematch` through
//! `start` and `play` to `finish`, and after a restart it comes back by `restore`. `watch` and
//! `resume` go to the game that `find_game` finds.

pub mod disconnect;
mod find_game;
pub mod finish;
pub mod hello;
pub mod play;
pub mod rematch;
pub mod restore;
pub mod resume;
pub mod seek;
mod start;
pub mod watch;
