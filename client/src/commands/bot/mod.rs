//! `--bot`: a player on a server.
//!
//! The `bot` gives its player `jobs`, one at a time, and counts its `failures`.

mod bot;
mod failures;
mod jobs;

pub use bot::Bot;
