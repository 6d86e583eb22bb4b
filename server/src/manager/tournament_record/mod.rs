//! A tournament as it is stored. The manager and the query threads both answer from this.
//!
//! A `record` has a `code`, its `terms`, its entrants and its scoreboard. It words the messages,
//! and each `request` is held against it.

mod code;
mod record;
mod request;
mod terms;

pub use self::code::TournamentCode;
pub use self::record::{Entrant, RowChange, TournamentChange, TournamentHeader, TournamentRecord};
pub use self::request::{TournamentAction, TournamentRequest, unknown_tournament};
pub use self::terms::TournamentTerms;
