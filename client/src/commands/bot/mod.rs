//! `--bot`: a player on a server.
//!
//! `prepare` loads its player. The `bot` gives it `jobs`, one at a time, and counts its `failures`.

mod bot;
mod failures;
mod jobs;
mod prepare;

pub use bot::Bot;
pub use prepare::{choose_player, games_at_once, variant_of_tournament};
