//! The game manager: who is here, who waits and who plays. It decides, and does no I/O.
//!
//! - The `manager` is the way in. It is told each `event` and the `time`, and `dispatch` hands the
//!   event to one of the `handlers`, which hold no state.
//! - The `state` has one owner for each piece: `clients`, `accounts`, `address_counts`, `lobby`,
//!   `tables`, `rematches`, `series`, `last_watched` and `tournaments`. They keep their own indexes
//!   and deadlines, with `multimap`, `deadlines` and `fingerprint`.
//! - The `limit_checks` hold a connection to the limits that concern several owners.
//! - A `table` is one game, a `player` is who sits at it, and `stats` are what games make of a
//!   name, which is known by its `player_id`. An `offer` is one rematch, and a `room` is where
//!   friends meet. A connection hears only of its own `variants`.
//! - A level of the `house` that searches is asked for its move, and answers in a later batch.
//! - `messages` and `problems` build what is said, and `output` collects it.
//! - `records` and `tournament_record` are what the manager and the store hand each other.

mod accounts;
mod address_counts;
mod clients;
mod deadlines;
mod dispatch;
mod event;
mod fingerprint;
mod handlers;
mod house;
mod last_watched;
mod limit_checks;
mod lobby;
mod manager;
mod messages;
mod multimap;
mod offer;
mod output;
mod player;
mod player_id;
mod problems;
mod records;
mod rematches;
mod room;
mod series;
mod state;
mod stats;
mod table;
mod tables;
mod time;
mod tournament_record;
mod tournaments;
mod variants;

pub use self::event::{ConnectionEvent, ConnectionId, Query};
pub use self::fingerprint::Fingerprint;
pub use self::house::{HouseMove, HouseTurn};
pub use self::manager::{Counts, Manager, Settings};
pub use self::output::Output;
pub use self::player_id::PlayerId;
pub use self::problems::{bad_name, unknown_kind, unreadable};
pub use self::records::{
    Account, Changes, GameRecord, Lookup, Saved, SeatRecord, Setup, StoredGame,
};
pub use self::room::Room;
pub use self::stats::PlayerStats;
pub use self::time::{Now, Times};
pub use self::tournament_record::{
    Entrant, RowChange, TournamentChange, TournamentCode, TournamentHeader, TournamentRecord,
    TournamentTerms, unknown_tournament,
};
