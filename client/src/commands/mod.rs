//! The command line. Each command wires the other modules together, and prints.

mod analyse;
mod bot;
mod check;
mod class;
mod line_mode;
mod lists;
mod local_match;
mod play;
mod server;
mod tournament;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::arena::names::{Clash, make_unique};
use crate::console::{self, inert};
use crate::player::Spec;

const EXAMPLES: &str = "\
Examples:
  ttt-client --human                      play whoever comes
  ttt-client --human --room kitchen       play a friend who names the same room
  ttt-client --human --vs careful         play the server's own bot
  ttt-client --bot my_bot.py --games 100  let your own program play
  ttt-client match human perfect          play without a server
  ttt-client check submissions/           grade a folder of players

Levels, weakest first: first, random, careful, perfect, cunning.";

/// Networked tic-tac-toe: play, run bots, and grade players.
#[derive(Parser)]
#[command(name = "ttt-client", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(override_usage = "\
ttt-client --human [OPTIONS]
       ttt-client --bot [PLAYER] [OPTIONS]
       ttt-client <COMMAND>")]
pub struct Cli {
    #[command(flatten)]
    play: play::Play,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Match(local_match::Match),
    Analyse(analyse::Analyse),
    Check(check::Check),
    Tournament(tournament::Tournament),
    History(lists::History),
    Leaderboard(lists::Leaderboard),
    Watch(watch::Watch),
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example:\n  source <(ttt-client completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let Some(command) = self.command else {
            return self.play.run().await.map(|()| ExitCode::SUCCESS);
        };
        match command {
            Command::Match(command) => command.run().await?,
            Command::Analyse(command) => command.run().await?,
            Command::Check(command) => return command.run().await,
            Command::Tournament(command) => return command.run().await,
            Command::History(command) => command.run().await?,
            Command::Leaderboard(command) => command.run().await?,
            Command::Watch(command) => command.run().await?,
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

/// Gives each player a name of its own, and tells of those that change.
fn settle_names<'a>(players: impl Iterator<Item = (&'a Spec, &'a mut String)>) {
    for Clash { file, wanted, given } in make_unique(players) {
        console::warn(inert(&format!("the name {wanted} is taken, so {file} is called {given}")));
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
