//! Tests of the real manager and the real store, on a hand-moved clock.
//!
//! - `stories`, `series_stories`, `room_stories`, `name_stories` and `tournament_stories` are
//!   chosen: one for each deadline, race and limit. Each is a `story`.
//! - `episodes` are random. `random_clients` act, in `random_tournaments` too, and `damage` spoils
//!   rows. The `observer` sees each `exchange` and holds the server to its word, with
//!   `series_check` and `request_check`. `store_checks`, `rating_check` and `tournament_check` hold
//!   the database to it.

mod damage;
mod episodes;
mod events;
mod exchange;
mod name_stories;
mod observer;
mod random_clients;
mod random_tournaments;
mod rating_check;
mod request_check;
mod room_stories;
mod series_check;
mod series_stories;
mod store_checks;
mod stories;
mod story;
mod tournament_check;
mod tournament_stories;
