//! The command line. Each command wires the other modules together, and prints.
//!
//! `cli` leads to the commands, a file each. `play` leads on to `bot`, `line_mode` or the full
//! screen. The files named `…_flags` and `flags` hold what several commands take.

mod analyse;
mod bot;
mod bot_jobs;
mod check;
mod class_flags;
mod cli;
mod flags;
mod line_mode;
mod lists;
mod local_match;
mod names;
mod out_folder;
mod play;
mod server_flags;
mod tournament;
mod usage_error;
mod watch;

pub use cli::Cli;
pub use usage_error::UsageError;
