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

mod build;
mod client;
mod codec;
mod ending;
mod names;
#[cfg(test)]
mod schema;
mod server;
mod vocabulary;

#[doc(hidden)]
pub use client::TOKEN_LENGTH;
pub use client::{ClientMessage, GamesQuery, Hello, LeaderboardQuery, Move, Seek};
pub use codec::BadMessage;
#[doc(hidden)]
pub use codec::{LineDecoder, LineError, MAX_CLIENT_LINE, decode, encode};
#[doc(hidden)]
pub use ending::Ending;
#[doc(hidden)]
pub use names::{BadName, Key, Name, room_key};
pub use server::{
    GameOver, GameSummary, Invitation, Position, Problem, Profile, Seat, ServerMessage, Standing,
    Start, Welcome,
};
pub use vocabulary::{Code, GameId, Kind, Reason, Status};

/// The version of the protocol that these types speak.
pub const PROTOCOL: u32 = 1;

/// Where a server listens unless it is told otherwise.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7878";
