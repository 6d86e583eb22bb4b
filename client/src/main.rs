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
    match console::ignore_closed_pipe(run().await) {
        Ok(status) => status,
        Err(error) => {
            console::error(format_args!("{error:#}"));
            if error.is::<UsageError>() { UsageError::status() } else { ExitCode::FAILURE }
        }
    }
}

async fn run() -> anyhow::Result<ExitCode> {
    let arguments = system::shell::arguments().map_err(UsageError::new)?;
    // It holds the state of every command, and is too large to move about on the stack.
    Box::pin(Cli::parse_from(arguments).run()).await
}
