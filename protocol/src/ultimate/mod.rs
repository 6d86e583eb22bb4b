//! Ultimate tic-tac-toe, by CodinGame's rules: its [`Board`], and the [`Message`]s that carry one.
//!
//! Nine small boards make a grid of 9×9. A square's place in its small board sends the opponent to
//! the board in that place, or to any open one if that is won or full. Three won boards in a row
//! win. If all boards close without that, whoever has won more of them wins.
//!
//! A bot names [`Variant::Ultimate`](crate::wire::Variant) in its
//! [`Hello::variants`](crate::wire::Hello::variants) and in its seek, and reads each line as a
//! [`Message`]. `examples/ultimate_bot.rs` is a whole one.
//!
//! ```
//! use ttt_protocol::ultimate::Message;
//!
//! // A server sends more fields, which follow from these.
//! let line = r#"{"type":"invitation","variant":"ultimate","game":7,"time_ms":10000,"moves":["F6"]}"#;
//! let Message::Invitation(invitation) = line.parse()? else { panic!() };
//!
//! let square = invitation.board.legal().next().expect("a move is due");
//! assert_eq!(
//!     invitation.answer(square).to_line(),
//!     "{\"type\":\"move\",\"game\":7,\"square\":\"G9\",\"ply\":1}\n",
//! );
//! # Ok::<(), ttt_protocol::wire::BadMessage>(())
//! ```

// The rules are in `rules/ultimate`. A `message` comes from a line by `read`, and becomes one by
// `write`.
mod message;
mod read;
pub(crate) mod write;

pub use self::message::{GameOver, GameSummary, Invitation, Message, Position, Start};
pub use crate::rules::ultimate::{Board, IllegalMove, Moves, SmallBoard, Square};
