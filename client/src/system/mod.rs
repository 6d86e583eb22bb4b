//! All that differs by operating system. The Python host has its own such module, `system.py`.
//!
//! - `unix` and `windows` have the same modules, and those have the same public items. `common`
//!   holds the types that both use, and `quote` writes a word for the shells of both.
//! - `confine` holds a stranger's code to its own folder, which only Linux does.

mod common;
pub mod confine;
mod quote;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use common::{ProgramFormat, StdoutKind, TerminalChange, TerminalInput};
#[cfg(unix)]
pub use unix::{files, group, limits, pipes, programs, shell, signals, streams, terminal};
#[cfg(windows)]
pub use windows::{files, group, limits, pipes, programs, shell, signals, streams, terminal};
