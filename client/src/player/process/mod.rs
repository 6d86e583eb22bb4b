//! A player's child process.
//!
//! Each layer adds one thing. `group` ends a process with all that it has started, and leaves that
//! to a `watchdog` if the client is killed. `child` talks to it over pipes, and `output` bounds what
//! it prints. `process` times a turn, and gives up a child that is late or has failed. A `terminal`
//! may take the place of a pipe.

mod child;
mod group;
mod output;
mod process;
mod terminal;
mod watchdog;

pub use child::{Child, NoReply, Printed};
pub use group::{Pipes, ProcessGroup, StdoutKind};
pub use output::after_printing;
pub use process::{Process, time_limit};
