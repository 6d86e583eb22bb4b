//! Confinement by the Linux kernel. None of it needs root.
//!
//! `confinement` makes the command that starts a confined program, and says which folders are
//! `readable`. `restrict` applies `landlock` for files and signals, and `seccomp` for the network
//! and whatever else reaches outside. The kernel holds each process by itself to the `limits`, and
//! a `monitor` the sum of their `usage`.

mod confinement;
mod landlock;
mod limits;
mod monitor;
mod readable;
mod restrict;
mod seccomp;
mod usage;

pub use confinement::{Confinement, IS_POSSIBLE, run_confined};
pub use limits::Excess;
pub use monitor::Monitor;
pub use restrict::limit_memory;
