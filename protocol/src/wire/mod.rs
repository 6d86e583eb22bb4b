//! What a client and a server say to each other: one JSON object a line, over TCP.
//!
//! A client writes [`ClientMessage`]s and reads [`ServerMessage`]s. Types, fields and values that a
//! later server adds are ignored, or read as `Unknown`.
//!
//! ```
//! use ttt_protocol::strategy;
//! use ttt_protocol::wire::ServerMessage;
//!
//! let line = r#"{"type":"invitation","game":7,"me":1,"ply":0,"time_ms":10000,"board":[[0,0,0],[0,0,0],[0,0,0]]}"#;
//! let ServerMessage::Invitation(invitation) = line.parse()? else { panic!() };
//!
//! let square = strategy::first(invitation.board).expect("a move is due");
//! assert_eq!(
//!     invitation.answer(square).to_line(),
//!     "{\"type\":\"move\",\"game\":7,\"square\":\"A3\",\"ply\":0}\n",
//! );
//! # Ok::<(), ttt_protocol::wire::BadMessage>(())
//! ```

// `client` and `server` hold each side's messages, and `seek`, `payloads`, `lists`, `points`,
// `tournament` and `values` what they are made of. `codec` reads and writes a line, and `schema`
// holds the committed JSON Schema to all that.
mod client;
pub(crate) mod codec;
mod lists;
pub(crate) mod payloads;
mod points;
#[cfg(test)]
mod schema;
mod seek;
mod server;
mod tournament;
pub(crate) mod values;

pub use client::{ClientMessage, GamesQuery, Hello, LeaderboardQuery, Move, PlayerQuery};
pub use codec::BadMessage;
pub use lists::{PlayerDetails, Profile, Standing};
pub use payloads::NewRating;
pub use points::Points;
pub use seek::Seek;
pub use server::{
    Challenge, GameOver, GameSummary, Inbox, Invitation, Position, Problem, RematchRequest, Seat,
    ServerMessage, Start, Welcome,
};
pub use tournament::{Entry, Host, Match, Placing, System, TieBreak, Tournament, TournamentStatus};
pub use values::{Code, DEFAULT_ADDRESS, Feature, GameId, Kind, PROTOCOL, Reason, Status};

pub use crate::rules::Variant;
