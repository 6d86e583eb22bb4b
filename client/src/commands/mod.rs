//! The command line. Each command wires the other modules together, and prints.
//!
//! `cli` leads to the commands, and `play` on to `bot`, to `line_mode`, or to the full screen. The
//! `flags`, `…_flags`, `values` and `two_players` are what several commands take, and `advice`,
//! `names`, `out_folder` and `usage_error` are what several tell.

mod advice;
mod analyse;
mod bot;
mod check;
mod class_flags;
mod cli;
mod compare;
mod confine;
mod entry_flags;
mod flags;
mod host;
mod line_mode;
mod lists;
mod load_flags;
mod local_match;
mod names;
mod out_folder;
mod play;
mod run_flags;
mod seek_flags;
mod server_flags;
mod tournament;
mod two_players;
mod usage_error;
mod values;
mod watch;

pub use cli::Cli;
pub use usage_error::UsageError;
