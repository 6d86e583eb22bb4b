//! The flags of `host`, and the way to the server.

use std::time::Duration;

use anyhow::Context;
use clap::builder::RangedU64ValueParser;
use clap::value_parser;
use ttt_protocol::internal::tournament::{MOST_ENTRANTS, MOST_IN_A_ROUND_ROBIN};
use ttt_protocol::internal::{BadName, Name, milliseconds, title};
use ttt_protocol::wire::{self, ClientMessage, System};

use super::host::Host;
use super::news::News;
use crate::commands::flags::VariantFlag;
use crate::commands::server_flags::ServerFlags;
use crate::commands::usage_error::UsageError;
use crate::commands::values::{clock, pause};
use crate::console;
use crate::online::{Hosting, check_tournaments, check_variant, flag};
use crate::signals::StopSignals;

/// Host a tournament on a server, which people and bots join with a code
#[derive(clap::Args)]
#[command(after_help = "\
While it runs, Enter begins the tournament, `remove NAME` removes an entrant, and `end` ends it.

Examples:
  ttt-client host --title 'Lab 3'
  ttt-client host --system knockout --entrants 16
  ttt-client host K7QX3M          take up a tournament of yours again")]
pub struct HostFlags {
    /// The code of a tournament that you have opened earlier
    #[arg(conflicts_with_all = ["system", "title", "rounds", "clock", "pause", "variant"])]
    code: Option<String>,
    #[command(flatten)]
    variant: VariantFlag,
    /// Who meets whom [default: swiss]
    #[arg(long, value_enum)]
    system: Option<SystemFlag>,
    /// What everybody sees it as
    #[arg(long, value_parser = checked_title)]
    title: Option<String>,
    /// For Swiss: how many rounds, up to half the entrants [default: enough for one winner]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// The time for each move, from 100ms to 1h [default: 20s]
    #[arg(long, value_name = "TIME", value_parser = clock)]
    clock: Option<Duration>,
    /// The time between a player's games, up to 1m [default: 3s, or none among bots]
    #[arg(long, value_name = "TIME", value_parser = pause)]
    pause: Option<Duration>,
    /// Begin as soon as this many have joined
    #[arg(long, value_name = "N", value_parser = entrants())]
    entrants: Option<usize>,
    /// Print each change as one line of JSON
    #[arg(long)]
    json: bool,
    /// The name to host under [default: your login name]
    #[arg(long, value_parser = Name::choose)]
    name: Option<Name>,
    #[command(flatten)]
    server: ServerFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SystemFlag {
    /// Everyone meets everyone, among at most 64
    RoundRobin,
    /// A few rounds, each against somebody with about as many points
    Swiss,
    /// The loser of a match is out
    Knockout,
}

impl HostFlags {
    pub async fn run(self) -> anyhow::Result<()> {
        let first_message = self.first_message()?;
        let mut stop = StopSignals::listen()?;
        let joining = self.server.connect_with_name(self.name.clone(), None);
        let (link, welcome) = stop.unless_requested(joining).await.context("stopped")??;
        check_tournaments(&welcome)?;
        check_variant(self.variant.get(), &welcome)?;
        let address = link.address().clone();
        let news = News::new(address.clone(), self.json, self.entrants);
        let mut host =
            Host::new(Hosting::new(link, first_message), welcome.name, news, self.entrants);
        if let Some(result) = stop.unless_requested(host.run()).await {
            return result;
        }
        if let Some(code) = host.code() {
            let mut command = address.command_line(&["host", code]);
            if let Some(name) = &self.name {
                command = format!("{command} {}", flag("--name", name.text()));
            }
            console::note(format_args!("\nThe tournament goes on. To take it up again: {command}"));
        }
        Ok(())
    }

    fn first_message(&self) -> Result<ClientMessage, UsageError> {
        if let Some(code) = &self.code {
            return Ok(ClientMessage::follow(code));
        }
        let system = match self.system.unwrap_or(SystemFlag::Swiss) {
            SystemFlag::RoundRobin => System::RoundRobin,
            SystemFlag::Swiss => System::Swiss,
            SystemFlag::Knockout => System::Knockout,
        };
        if self.rounds.is_some() && system != System::Swiss {
            return Err(UsageError::new("--rounds goes only with --system swiss; leave one out"));
        }
        if system == System::RoundRobin
            && self.entrants.is_some_and(|wanted| wanted > MOST_IN_A_ROUND_ROBIN)
        {
            return Err(UsageError::new(format_args!(
                "a round robin has {MOST_IN_A_ROUND_ROBIN} entrants at most; choose swiss"
            )));
        }
        let mut asked = wire::Host::new(system);
        asked.title.clone_from(&self.title);
        asked.variant = self.variant.chosen;
        asked.rounds = self.rounds;
        asked.move_ms = self.clock.map(milliseconds);
        asked.pause_ms = self.pause.map(milliseconds);
        Ok(ClientMessage::Host(asked))
    }
}

fn checked_title(text: &str) -> Result<String, BadName> {
    title(text).map(str::to_owned)
}

fn entrants() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(2..=MOST_ENTRANTS as u64)
}
