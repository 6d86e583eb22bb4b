//! Tests of the real manager and the real store, on a hand-moved clock.
//!
//! - `stories`, `series_stories`, `room_stories`, `name_stories`, `tournament_stories` and
//!   `ultimate_stories` are chosen: one for each deadline, race and limit. Each is a `story`.
//! - `episodes` are random. `random_clients` act, in `random_tournaments` too, and `damage` spoils
//!   rows. The `observer` sees each `exchange` and holds the server to its word, with
//!   `series_check`, `request_check` and `variant_check`. `store_checks`, `list_checks`,
//!   `rating_check` and `tournament_check` hold the database to it.

mod damage;
mod episodes;
mod events;
mod exchange;
mod list_checks;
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
mod ultimate_stories;
mod variant_check;
