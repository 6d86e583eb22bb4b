//! What `check` and `tournament` share: their flags, and running a class with a progress bar.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::bail;
use clap::ArgGroup;
use indicatif::{ProgressBar, ProgressStyle};
use rand::RngExt;
use tokio_util::sync::CancellationToken;

use super::entry_flags::EntryFlags;
use super::flags::{MoveTimeFlag, SeedFlag};
use super::load_flags::LoadFlags;
use super::usage_error::UsageError;
use crate::arena::{Capacity, Entry, RunSettings, inherited_limits};
use crate::console;
use crate::player::{ComputerError, LoadOptions};
use crate::report::Folder;
use crate::signals::StopSignals;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("who").required(true).multiple(true)))]
pub struct ClassFlags {
    #[command(flatten)]
    who: EntryFlags,
    /// Also write the results to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    move_time: MoveTimeFlag,
    /// How many players think at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    load: LoadFlags,
}

impl ClassFlags {
    pub fn out(&self) -> Option<&Path> {
        self.out.as_deref()
    }

    /// Those who take part, of whom there must be `fewest`.
    pub fn entries(&self, fewest: usize) -> anyhow::Result<Vec<Entry>> {
        let entries = self.who.entries(self.out())?;
        if entries.is_empty() {
            bail!(UsageError::new("there are no players in that folder or archive"));
        }
        if entries.len() < fewest {
            bail!(UsageError::new(format_args!("it takes {fewest} players or more")));
        }
        Ok(entries)
    }

    /// Makes sure that the computer can run the players, and opens the `--out` folder if any.
    pub async fn prepare(
        &self,
        entries: &[Entry],
    ) -> anyhow::Result<(LoadOptions, Option<Folder>)> {
        for limit in inherited_limits() {
            console::warn(format_args!(
                "each process is limited to {limit}, so a crash may not be the player's fault"
            ));
        }
        let files = entries.iter().filter_map(Entry::path);
        let secrets: Vec<&Path> = self.who.paths().chain(self.out()).collect();
        let has_students = entries.iter().any(|entry| entry.student().is_some());
        let options = self.load.options_for_a_class(files, &secrets, has_students).await?;
        if options.confinement.is_none() && entries.iter().any(Entry::needs_trust) {
            console::warn(
                "programs and Python are not confined: they can do whatever you can on this \
                 computer, unless you add --confine",
            );
        }
        // No student should be handed a zero for what this computer lacks.
        for interpreter in entries.iter().flat_map(Entry::interpreters).collect::<BTreeSet<_>>() {
            interpreter.check(&options).await?;
        }
        let folder = self.out().map(|path| Folder::create(path, entries)).transpose()?;
        Ok((options, folder))
    }

    /// Runs `work`, which a signal or a fault of the computer makes return early.
    pub async fn run<T>(
        &self,
        entries: &[Entry],
        options: &LoadOptions,
        work: impl AsyncFnOnce(&RunSettings<'_>) -> T,
    ) -> anyhow::Result<(T, Option<ComputerError>)> {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed}")?;
        let bar = ProgressBar::no_length().with_style(style);
        bar.enable_steady_tick(Duration::from_millis(250));
        let capacity = Capacity::for_players(entries.len());
        let jobs = self.jobs.or_else(|| available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let settings = RunSettings {
            options,
            move_time: self.move_time.chosen,
            jobs: capacity.jobs(jobs, entries.len()),
            capacity,
            seed: self.seed.rng().random(),
            stop: CancellationToken::new(),
            failure: OnceCell::new(),
            progress: &|done, all| {
                if bar.length() != Some(all) {
                    bar.set_length(all);
                }
                bar.set_position(done);
            },
        };
        let result = run_until_stopped(work(&settings), &settings.stop).await?;
        bar.finish_and_clear();
        if settings.stop.is_cancelled() {
            console::warn("stopped early: the results are partial");
        }
        Ok((result, settings.failure.into_inner()))
    }
}

/// At a signal, `stop` tells `work` to return what it has.
async fn run_until_stopped<T>(
    work: impl Future<Output = T>,
    stop: &CancellationToken,
) -> io::Result<T> {
    let mut work = pin!(work);
    if let Some(result) = StopSignals::listen()?.unless_requested(&mut work).await {
        return Ok(result);
    }
    stop.cancel();
    Ok(work.await)
}
