//! The game manager: who is here, who waits and who plays. It decides, and does no I/O.
//!
//! - `dispatch` is the way in: the [`Manager`] hands each [`Event`] to one of the `handlers`.
//! - The handlers hold the rules, and no state.
//! - The `state` has one owner for each piece: `clients`, `accounts`, `claims`, `lobby`, `tables`
//!   and `rematches`. Each keeps its own indexes and deadlines.
//! - `messages` builds what is said about a game, and `output` collects it.
//! - `records` are what the manager and the store hand each other.

mod accounts;
mod claims;
mod clients;
mod deadlines;
mod dispatch;
mod event;
mod handlers;
mod lobby;
mod messages;
mod multimap;
mod output;
mod player;
mod problems;
mod records;
mod rematches;
mod state;
mod stats;
mod table;
mod tables;
mod time;

pub use self::dispatch::{Counts, Manager};
pub use self::event::{ConnectionId, Event, Query};
pub use self::output::Output;
pub use self::problems::{bad_name, unreadable};
pub use self::records::{
    Account, Changes, GameRecord, Lookup, PlayerId, Saved, SeatRecord, StoredGame,
};
pub use self::stats::PlayerStats;
pub use self::time::{Now, Times};
