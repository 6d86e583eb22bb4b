//! Tests of the real manager and the real store, on a hand-moved clock.
//!
//! - `stories` are chosen: one for each deadline, race and limit.
//! - `episodes` are random. `random_clients` act and `damage` spoils rows. The `observer` holds the
//!   server to its word, and `store_checks` and `rating_check` hold the database to it.

mod damage;
mod episodes;
mod events;
mod observer;
mod random_clients;
mod rating_check;
mod store_checks;
mod stories;
