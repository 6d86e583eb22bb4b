//! The session's tests: chosen `stories`, and seeded `episodes` against the real manager.

mod client;
mod episodes;
mod stories;
