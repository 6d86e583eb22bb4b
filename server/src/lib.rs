//! `ttt-server`. `docs/architecture.md` is the map.
//!
//! This is a library only so that tests can start a server. It promises nothing.

#![doc(hidden)]

mod admin;
mod driver;
mod limits;
mod manager;
mod metrics;
mod net;
mod options;
mod peer_address;
mod server;
#[cfg(any(test, feature = "simulated"))]
pub mod simulated_server;
#[cfg(test)]
mod simulation;
mod store;
mod system;
mod web;

pub use crate::options::Options;
pub use crate::server::Server;
pub use crate::system::{catch_file_too_large, stop_signal};
