//! What each message and each deadline does, as functions over the manager's state.
//!
//! - A connection goes from `hello` to `disconnect`. `hello` and `rename` get an account from
//!   `find_account`, and the `inbox` tells a name what waits for it.
//! - A game goes from `seek` and `pair`, or from `rematch`, through `start` and `play` to `finish`.
//!   After a restart it comes back by `restore`.
//! - `friends` has the rules for two people between the games of their series.
//! - `watch` and `resume` go to the game that `find_game` finds.

pub mod disconnect;
mod find_account;
mod find_game;
pub mod finish;
pub mod friends;
pub mod hello;
pub mod inbox;
pub mod pair;
pub mod play;
pub mod rematch;
pub mod rename;
pub mod restore;
pub mod resume;
pub mod seek;
mod start;
pub mod watch;
