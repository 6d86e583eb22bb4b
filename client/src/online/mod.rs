//! Playing and watching on a server. Nothing here prints.
//!
//! A [`Link`] outlives its connections: it pings, reconnects and resumes by itself. The bot, line
//! mode and the full screen all read its [`Event`]s and call its commands.

mod address;
mod connection;
mod dialer;
mod identity;
mod ledger;
mod link;
mod spectator;
pub mod token;

use ttt_protocol::wire::{GameId, GameOver, ServerMessage};

pub use address::Address;
pub use dialer::Dialer;
pub use identity::Identity;
pub use link::Link;
pub use spectator::{Sight, Spectator};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The connection is lost. No move is due until a new invitation comes.
    Reconnecting { cause: String },
    /// A `start` follows for each game that goes on.
    Reconnected,
    /// A game is over. `line` is the message as it came; `rematch` is whether one can be asked for.
    Ended { result: GameOver, line: String, rematch: bool },
    /// A game goes on without this client, or the server has forgotten it.
    Abandoned { game: GameId, why: String },
    /// Any other message that matters. Each offered rematch ends in `start` or `opponent` `left`.
    Message(ServerMessage),
}
