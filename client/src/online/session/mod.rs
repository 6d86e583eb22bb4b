//! One player's dealings with a server, without I/O.
//!
//! A `session` takes a front end's `commands` and what is `incoming` from the link. What either
//! means between two games is decided in `rematches`, and which game it plays in `variants`.
//! Each is handed to the part that owns it:
//!
//! - `goal`: what it is playing for;
//! - `features`: what the server must be able to do for its seek;
//! - `seeking`: how it comes by its next game;
//! - `entrant`: its entry in a tournament, in place of all seeking;
//! - `watching`: the game that others play in its room meanwhile;
//! - `seats`: its running games, a `seat` each;
//! - `last_game`: the game just finished, and its rematch.
//!
//! They put messages for the server, and each `event` for the front end, into one `output`.

mod commands;
mod entrant;
mod event;
mod features;
mod goal;
mod incoming;
mod last_game;
mod output;
mod rematches;
mod seat;
mod seats;
mod seeking;
mod session;
#[cfg(test)]
mod tests;
mod variants;
mod watching;

pub use event::{GameResult, OpenTurn, Rematch, SessionEvent};
pub use features::{check_tournaments, check_variant};
pub use goal::Goal;
pub use seat::HeldSeat;
pub use session::{Session, Stage};
