//! `host`: a tournament on a server.
//!
//! The `flags` open it, the `host` gives its commands, and `news` tells how it goes.

mod flags;
mod host;
mod news;

pub use flags::HostFlags;
