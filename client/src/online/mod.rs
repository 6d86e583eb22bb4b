//! Playing and watching on a server. Nothing here prints.
//!
//! - The [`Session`] holds every rule about seeks, seats, rematches and reconnecting, and does no
//!   I/O. Its parts are its `goal`, its `search` for a game, a `seat` in each running `game`, and
//!   its `last_game`.
//! - A [`Link`] is the way to a server: one `connection` after another, made by the `dialer`.
//! - `drive` carries messages between the two. A front end reads [`Event`]s with [`next_event`],
//!   and gives its commands to the session.
//! - The `spectator` and a `query` need a link alone.

mod address;
mod connection;
mod dialer;
mod drive;
mod event;
mod game;
mod goal;
mod identity;
mod last_game;
mod link;
mod query;
mod search;
mod seat;
mod session;
mod spectator;
#[cfg(test)]
mod tests;
pub mod token;

pub use address::Address;
pub use dialer::Dialer;
pub use drive::{leave, next_event};
pub use event::{Event, GameResult, OpenTurn, Rematch};
pub use game::OnlineGame;
pub use goal::Goal;
pub use identity::Identity;
pub use link::Link;
pub use query::{ask_games, ask_leaderboard};
pub use seat::HeldSeat;
pub use session::{Session, Stage};
pub use spectator::{Spectator, SpectatorEvent};
