//! Playing and watching on a server. Nothing here prints.
//!
//! - The [`Session`] decides a player's seeks, seats and rematches, and what a lost connection does
//!   to them. It does no I/O.
//! - A [`Link`] is the way to a server's `address`: one `connection` after another. The `dialer`
//!   makes each over `tcp` or `tls`, and greets under an `identity` with its `token`.
//! - `drive` carries messages between the two. A front end reads events with [`next_event`], and
//!   gives its commands to the session.
//! - The `spectator`, `hosting` and a `query` need a link alone.
//! - A `game` is what a player or a spectator knows of one.
//! - `share` writes links and commands for an address, and the `ways` are those that meet a seek.

mod address;
mod connection;
mod dialer;
mod drive;
mod game;
mod hosting;
mod identity;
mod link;
mod query;
mod session;
mod share;
mod spectator;
mod tcp;
mod tls;
pub mod token;
mod ways;

pub use address::Address;
pub use dialer::Dialer;
pub use drive::{leave, next_event};
pub use game::{Countdown, OnlineGame};
pub use hosting::{Hosting, HostingEvent};
pub use identity::Identity;
pub use link::Link;
pub use query::{List, ask_games, ask_leaderboard, ask_standings, ask_variant};
pub use session::{
    GameResult, Goal, HeldSeat, OpenTurn, Rematch, Session, SessionEvent, Stage, check_tournaments,
    check_variant,
};
pub use share::flag;
pub use spectator::{Spectator, SpectatorEvent};
pub use ways::Ways;
