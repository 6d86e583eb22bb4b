//! `ttt-client`: play, run bots, and grade players. `docs/architecture.md` is the map.

mod arena;
mod commands;
mod console;
mod online;
mod player;
mod report;
mod screen;
mod stop;

use std::process::ExitCode;

use clap::Parser;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    console::unless_unread(commands::Cli::parse().run().await).unwrap_or_else(|error| {
        console::fail(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}
