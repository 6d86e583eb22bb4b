//! The operator's commands, which look after a database.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, anyhow};
use ttt_protocol::internal::Name;

use crate::store::{self, Freed, Upkeep};

/// A command that looks after the database, and never creates one.
#[derive(Debug, clap::Subcommand)]
pub enum Admin {
    /// Copy the database to a new file, also while a server runs
    Backup {
        /// The copy, which must not exist yet
        file: PathBuf,
    },
    /// Let a name whose token is lost be claimed again, with its rating and games
    Free {
        /// The name
        #[arg(value_parser = Name::choose)]
        name: Name,
    },
    /// Remove a name and its rating. Its games stay, as those of a guest
    Forget {
        /// The name
        #[arg(value_parser = Name::choose)]
        name: Name,
    },
    /// Delete old games. Ratings and running games stay
    Prune {
        /// Delete those that began before this day, such as 2026-09-01, in UTC
        #[arg(long, value_name = "DATE", value_parser = date)]
        before: SystemTime,
    },
}

impl Admin {
    /// Runs the command, and returns what it has done, in words.
    pub fn run(&self, database: &Path) -> anyhow::Result<String> {
        let change = |how: &dyn Fn(Upkeep) -> anyhow::Result<String>| {
            let changed = Upkeep::open(database).map_err(anyhow::Error::from).and_then(how);
            changed.with_context(|| format!("cannot change the database {}", database.display()))
        };
        match self {
            Self::Backup { file } => {
                let games = count_of_games(store::back_up(database, file)?);
                Ok(format!("Copied {}, with {games}, to {}.", database.display(), file.display()))
            }
            Self::Free { name } => change(&|upkeep| free(upkeep, name)),
            Self::Forget { name } => change(&|upkeep| forget(upkeep, name)),
            Self::Prune { before } => change(&|upkeep| prune(upkeep, *before)),
        }
    }
}

fn free(mut upkeep: Upkeep, name: &Name) -> anyhow::Result<String> {
    match upkeep.free(name)? {
        Freed::NoSuchName => Err(no_such_name(name)),
        Freed::WasNotClaimed => Ok(format!("The name {name} was free already.")),
        Freed::WasClaimed => Ok(format!(
            "The name {name} is free. Whoever claims it next gets its rating and its games."
        )),
    }
}

fn forget(mut upkeep: Upkeep, name: &Name) -> anyhow::Result<String> {
    let forgotten = upkeep.forget(name)?.ok_or_else(|| no_such_name(name))?;
    compact(upkeep);
    Ok(format!(
        "The name {name} and its rating are gone, and {} stands for it in {}. Anybody may claim \
         the name anew.",
        forgotten.stand_in,
        count_of_games(forgotten.games),
    ))
}

fn prune(mut upkeep: Upkeep, before: SystemTime) -> anyhow::Result<String> {
    let games = count_of_games(upkeep.prune(before)?);
    compact(upkeep);
    let before = humantime::format_rfc3339_seconds(before);
    Ok(format!("Deleted {games} that began before {before}. Ratings are as they were."))
}

/// The change itself has been made, so a failure here is only a warning.
fn compact(mut upkeep: Upkeep) {
    if let Err(failure) = upkeep.compact() {
        tracing::warn!("the file keeps its size and traces of what was deleted: {failure}");
    }
}

fn no_such_name(name: &Name) -> anyhow::Error {
    anyhow!("it has no name {name}; check the spelling, and --db")
}

fn count_of_games(count: usize) -> String {
    if count == 1 { "1 game".into() } else { format!("{count} games") }
}

fn date(text: &str) -> anyhow::Result<SystemTime> {
    let time = humantime::parse_rfc3339(&format!("{text}T00:00:00Z"));
    time.context("write a day from 1970 on as YEAR-MONTH-DAY, such as 2026-09-01")
}
