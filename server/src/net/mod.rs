//! The port: who gets in, and in which framing they speak.
//!
//! The `listener` makes each socket an `incoming` connection, within the `address_permits`.
//! `detect` finds out whether it speaks `tls`, `http` or plain `lines`; HTTP has its `routes`, and
//! may turn into a `websocket`. Lines and frames are served by the one function in `connection`.
//! `network_address` finds out how others reach this computer.

mod address_permits;
mod connection;
mod detect;
mod http;
mod incoming;
mod lines;
mod listener;
mod network_address;
mod routes;
mod tls;
mod websocket;

pub use self::incoming::Shared;
pub use self::listener::{Listener, bind};
pub use self::network_address::network_address;
pub use self::tls::Acceptor;
