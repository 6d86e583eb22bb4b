//! One player's dealings with a server, without I/O.
//!
//! The `session` takes commands and messages, and hands each to the part that owns it:
//!
//! - `goal`: what it is playing for, and how far it has come;
//! - `seeking`: how it comes by its next game;
//! - `seats`: its running games, a `seat` each;
//! - `last_game`: the game just finished, and its rematch.
//!
//! They put messages for the server, and each `event` for the front end, into one `output`.

mod event;
mod goal;
mod last_game;
mod output;
mod seat;
mod seats;
mod seeking;
mod session;
#[cfg(test)]
mod tests;

pub use event::{GameResult, OpenTurn, Rematch, SessionEvent};
pub use goal::Goal;
pub use seat::HeldSeat;
pub use session::{Session, Stage};
