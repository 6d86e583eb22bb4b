//! `ttt-client`: play, run bots, and grade players. `docs/architecture.md` is the map.

mod arena;
mod class;
mod commands;
mod console;
mod escape;
mod online;
mod player;
mod report;
mod screen;
mod signals;
mod stopwatch;
mod system;
mod tournament_words;
mod ultimate_words;
mod wording;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::{Cli, UsageError};

/// Every error comes back here, so that what was started is dropped, and its processes end.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    // On Windows it is left to the program to expand `*.py`.
    let cli = Cli::parse_from(wild::args_os());
    match console::ignore_closed_pipe(Box::pin(cli.run()).await) {
        Ok(status) => status,
        Err(error) => {
            console::error(format_args!("{error:#}"));
            if error.is::<UsageError>() { UsageError::status() } else { ExitCode::FAILURE }
        }
    }
}
