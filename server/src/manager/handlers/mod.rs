//! What each message and each deadline does, as functions over the manager's state.
//!
//! - A connection goes from `hello` to `disconnect`. `hello` and `rename` get an account from
//!   `find_account`, and the `inbox` tells a name what waits for it.
//! - A game goes from `seek`, `waiting` and `pair`, or from `rematch`, through `start` and `play` to
//!   `finish`. After a restart it comes back by `restore`.
//! - A `series` goes on from game to game, and `own_series` is one player's view of it. Between its
//!   games, two `friends` ask each other for the next, and keep the `friends_room` to themselves.
//! - A `tournament` is hosted, joined and followed, and its `rounds` start their games.
//! - `watch` and `resume` go to the game that `find_game` finds.

pub mod disconnect;
mod find_account;
mod find_game;
pub mod finish;
mod friends;
pub mod friends_room;
pub mod hello;
pub mod inbox;
mod own_series;
pub mod pair;
pub mod play;
pub mod rematch;
pub mod rename;
pub mod restore;
pub mod resume;
pub mod rounds;
pub mod seek;
pub mod series;
mod start;
pub mod tournament;
mod waiting;
pub mod watch;
