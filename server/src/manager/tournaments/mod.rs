//! The tournaments that have not finished. Results go in, and games to start come out.
//!
//! - A `tournament` adds to its record who is connected, and a `timetable` that says what is due.
//! - `tournaments` owns them all, and `followers` says who is to be told of them, and when.

mod followers;
mod timetable;
mod tournament;
mod tournaments;

pub(super) use self::followers::TournamentFollowers;
pub(super) use self::tournaments::Tournaments;
