//! What `check` and `tournament` share: their flags, and getting ready to run a class.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ArgGroup;
use ttt_protocol::wire::Variant;

use super::entry_flags::EntryFlags;
use super::load_flags::LoadFlags;
use super::run_flags::RunFlags;
use super::usage_error::UsageError;
use crate::arena::{Entry, RunSettings};
use crate::console;
use crate::player::{ComputerError, LoadOptions};
use crate::report::Folder;
use crate::system::{confine, limits};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("who").required(true).multiple(true)))]
pub struct ClassFlags {
    #[command(flatten)]
    who: EntryFlags,
    /// Also write the results to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    load: LoadFlags,
}

impl ClassFlags {
    pub fn out(&self) -> Option<&Path> {
        self.out.as_deref()
    }

    /// Those who take part, of whom there must be `fewest`.
    pub fn entries(&self, variant: Variant, fewest: usize) -> anyhow::Result<Vec<Entry>> {
        let entries = self.who.entries(variant, self.out())?;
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
        variant: Variant,
        entries: &[Entry],
    ) -> anyhow::Result<(LoadOptions, Option<Folder>)> {
        for limit in limits::inherited() {
            console::warn(format_args!(
                "each process is limited to {limit}, so a crash may not be the player's fault"
            ));
        }
        let files = entries.iter().filter_map(Entry::path);
        let secrets: Vec<&Path> = self.who.paths().chain(self.out()).collect();
        let has_students = entries.iter().any(|entry| entry.student().is_some());
        let options = self.load.options_for_a_class(variant, files, &secrets, has_students).await?;
        if options.confinement.is_none() && entries.iter().any(Entry::needs_trust) {
            let remedy = if confine::IS_POSSIBLE { ", unless you add --confine" } else { "" };
            console::warn(format_args!(
                "programs and Python are not confined: they can do whatever you can on this \
                 computer{remedy}"
            ));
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
        self.run.run(entries.len(), options, work).await
    }
}
