//! A player's child process.
//!
//! Each layer adds one thing. `group` ends a process with all that it has started. `child` talks to
//! it over pipes, and `output` bounds what it prints. `process` times a turn, and gives up a child
//! that is late or has failed.

mod child;
mod group;
mod output;
mod process;

pub use child::{Child, NoReply, Printed};
pub use group::{Pipes, ProcessGroup};
pub use output::after_printing;
pub use process::{Process, time_limit};
