//! Holding a stranger's code to its own folder, which each operating system does in its own way.
//!
//! - `confinement` makes the command that starts a confined program, and says which folders are
//!   `readable`.
//! - `linux` is what the kernel is asked for. On any other system `elsewhere` stands in for it.

mod confinement;
#[cfg(not(target_os = "linux"))]
mod elsewhere;
mod limits;
#[cfg(target_os = "linux")]
mod linux;
mod readable;

pub use confinement::{Confinement, run_confined};
#[cfg(not(target_os = "linux"))]
use elsewhere as kernel;
pub use kernel::Monitor;
pub use limits::Excess;
#[cfg(target_os = "linux")]
use linux as kernel;
