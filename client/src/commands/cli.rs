//! The commands, and the way from the command line to one of them.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::{analyse, check, compare, confine, host, lists, local_match, play, tournament, watch};

const ABOUT: &str = "\
Networked tic-tac-toe. Each of these takes a terminal:
  ttt-server          start a server, whose page is http://127.0.0.1:7878/
  ttt-client --human  play on it
  ttt-client --bot    let a bot play you";

const EXAMPLES: &str = "\
Examples for players:
  ttt-client --human --room kitchen       play a friend who names the same room
  ttt-client --human --vs careful         play the server's own bot
  ttt-client --human --vs bob             play the person or bot called bob
  ttt-client --human --clock 3s           play with three seconds a move
  ttt-client --human --variant ultimate   play Ultimate, on nine small boards
  ttt-client match human perfect          play without a server

For authors of bots:
  ttt-client --bot my_bot.py --games 100  let your own program play
  ttt-client --bot --stay --at-once 2     serve all comers, two at a time
  ttt-client compare new.py old.py        see whether your new bot is stronger

For hosts:
  ttt-client host                         host a tournament, and get its code
  ttt-client --human --join CODE          play in it

For students and teachers:
  ttt-client check my_bot.py              grade your own player
  ttt-client check --class homework.zip   grade a class

Levels, weakest first: first, random, careful, perfect, cunning.
In Ultimate: first, random, easy, medium, hard.";

#[derive(Parser)]
#[command(name = "ttt-client", version, about = ABOUT, after_help = EXAMPLES)]
#[command(arg_required_else_help = true)]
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
    Watch(watch::Watch),
    History(lists::History),
    Leaderboard(lists::Leaderboard),
    Analyse(analyse::Analyse),
    Compare(compare::Compare),
    Host(host::HostFlags),
    Standings(lists::Standings),
    Check(check::Check),
    Tournament(tournament::Tournament),
    /// Print a script that completes these commands in a shell
    #[command(after_help = "\
Examples:
  source <(ttt-client completions bash)
  ttt-client completions powershell | Out-String | Invoke-Expression")]
    Completions {
        shell: clap_complete::Shell,
    },
    #[command(hide = true)]
    Confine(confine::Confine),
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let Some(command) = self.command else {
            return self.play.run().await.map(|()| ExitCode::SUCCESS);
        };
        match command {
            Command::Match(command) => command.run().await?,
            Command::Compare(command) => return command.run().await,
            Command::Analyse(command) => command.run().await?,
            Command::Check(command) => return command.run().await,
            Command::Tournament(command) => return command.run().await,
            Command::Host(command) => command.run().await?,
            Command::Standings(command) => command.run().await?,
            Command::History(command) => command.run().await?,
            Command::Leaderboard(command) => command.run().await?,
            Command::Watch(command) => command.run().await?,
            Command::Confine(command) => command.run()?,
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "ttt-client", &mut script);
                io::stdout().write_all(&script)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
