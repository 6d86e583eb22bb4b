//! The command line. Each command wires the other modules together, and prints.

mod analyse;
mod check;
mod class;
mod local_match;
mod tournament;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// Networked tic-tac-toe: play, run bots, and grade players.
#[derive(Parser)]
#[command(name = "ttt-client", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Match(local_match::Match),
    Analyse(analyse::Analyse),
    Check(check::Check),
    Tournament(tournament::Tournament),
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example:\n  source <(ttt-client completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            Command::Match(command) => command.run().await?,
            Command::Analyse(command) => command.run().await?,
            Command::Check(command) => return command.run().await,
            Command::Tournament(command) => return command.run().await,
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "ttt-client", &mut script);
                io::stdout().write_all(&script)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Args)]
struct Seed {
    /// Repeat a run: the same number gives the same random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    fn rng(&self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.seed.unwrap_or_else(rand::random))
    }
}

/// Reads a time such as `500ms`, short enough that no clock overflows.
fn duration(text: &str) -> anyhow::Result<Duration> {
    let time = humantime::parse_duration(text)?;
    anyhow::ensure!(time <= Duration::from_hours(24 * 365), "the longest time is 365 days");
    Ok(time)
}

/// Ends the program with status 2, for wrong usage that shows only after parsing.
fn wrong_usage(message: impl std::fmt::Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{message}\n")).exit()
}
