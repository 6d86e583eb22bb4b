//! Holding a stranger's code to its own folder.
//!
//! `linux` asks the kernel for that. On any other system `elsewhere` stands in for it.

#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
mod linux;

#[cfg(not(target_os = "linux"))]
pub use elsewhere::{Confinement, Excess, IS_POSSIBLE, Monitor, limit_memory, run_confined};
#[cfg(target_os = "linux")]
pub use linux::{Confinement, Excess, IS_POSSIBLE, Monitor, limit_memory, run_confined};
