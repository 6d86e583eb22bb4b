//! `ttt-client`: play, run bots, and grade players. `docs/architecture.md` is the map.

mod arena;
mod commands;
mod console;
mod online;
mod player;
mod report;
mod screen;
mod stop;

use std::io;
use std::process::ExitCode;

use clap::Parser;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match commands::Cli::parse().run().await {
        Ok(status) => status,
        // Whoever read the output, such as `head`, has all that it wants.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::fail(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
