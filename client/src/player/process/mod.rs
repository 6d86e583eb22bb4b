//! A player's child process.
//!
//! `running` keeps a player's time and its process. `child` talks to one over pipes, `output`
//! bounds what it prints, and `group` ends it with all that it has started.

mod child;
mod group;
mod output;
mod running;

pub use child::{Child, NoReply};
pub use group::{Pipes, ProcessGroup};
pub use output::after_printing;
pub use running::{Process, time_limit};
