//! Confinement by the Linux kernel. None of it needs root.
//!
//! `restrict` applies `landlock` for files and signals, and `seccomp` for the network and whatever
//! else reaches outside. The kernel limits each process by itself, and a `monitor` their sum.

mod landlock;
mod monitor;
mod restrict;
mod seccomp;

pub use monitor::Monitor;
pub(super) use restrict::{confine_self, missing_protections};
