//! The seeks that wait, first come first served.
//!
//! - A `seek` says what it wants. `queues` has the rules for which seeks fit, as an index.
//! - The `lobby` holds the seeks, and keeps the queues in step with them.

mod lobby;
mod queues;
mod seek;

pub(super) use self::lobby::Lobby;
pub(super) use self::queues::Candidate;
pub(super) use self::seek::LobbySeek;
