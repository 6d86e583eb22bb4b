//! The session's tests: chosen `stories`, those of `friends` on a server that keeps series, those
//! of a name that plays both `variants`, and seeded `episodes` against the real manager.

mod client;
mod episodes;
mod friends;
mod stories;
mod support;
mod variants;
