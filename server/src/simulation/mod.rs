//! Tests of the real manager and the real store, on a hand-moved clock.
//!
//! - `stories`, `series_stories`, `room_stories` and `name_stories` are chosen: one for each
//!   deadline, race and limit. Each is a `story`.
//! - `episodes` are random. `random_clients` act and `damage` spoils rows. The `observer` sees each
//!   `exchange` and holds the server to its word, with `series_check` and `request_check`.
//!   `store_checks` and `rating_check` hold the database to it.

mod damage;
mod episodes;
mod events;
mod exchange;
mod name_stories;
mod observer;
mod random_clients;
mod rating_check;
mod request_check;
mod room_stories;
mod series_check;
mod series_stories;
mod store_checks;
mod stories;
mod story;
