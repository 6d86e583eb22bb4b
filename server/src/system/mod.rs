//! All that differs by operating system. Nothing else in the server asks which one it runs on.
//!
//! `unix` and `windows` have the same public items.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
