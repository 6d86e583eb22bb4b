//! Finds a student's player among their files, and starts it.
//!
//! Each candidate is tried in a fresh private copy, confined as the player would be.

use std::path::Path;
use std::sync::Arc;

use super::candidates::candidates;
use super::choice::{Failed, Loaded, choose};
use super::student::Student;
use super::unpack::unpack;
use crate::player::{
    Interpreter, LoadError, LoadOptions, Player, PrivateCopy, Spec, Workspace, on_another_thread,
};

impl Student {
    /// Those that its files plainly need. An archive among them may need another.
    pub fn interpreters(&self) -> Vec<Interpreter> {
        let needed = self.files().filter_map(|(name, _)| Interpreter::of_extension(name));
        // A `.js` file is more often part of a saved page than the player.
        needed.filter(|&interpreter| interpreter != Interpreter::Node).collect()
    }

    pub async fn load(
        self: &Arc<Self>,
        options: &LoadOptions,
        seed: u64,
    ) -> Result<Player, LoadError> {
        let student = self.clone();
        let (first_copy, candidates) = on_another_thread(move || {
            let copy = unpack(&student)?;
            let candidates = candidates(&copy)?;
            Ok((copy, candidates))
        })
        .await?;

        let options = &LoadOptions { is_one_of_several: candidates.len() > 1, ..options.clone() };
        let mut unused_copy = Some(first_copy);
        let mut loaded = Vec::new();
        let mut failed = Vec::new();
        // Only one is kept running, since most students have only one that loads.
        let mut first_player = None;
        for candidate in &candidates {
            match self.start(&candidate.name, unused_copy.take(), options, seed).await {
                Ok(player) => {
                    loaded.push(Loaded { candidate, confidence: player.info().confidence });
                    first_player.get_or_insert(player);
                }
                Err(LoadError::Player(error)) => failed.push(Failed { candidate, error }),
                Err(error) => return Err(error),
            }
        }

        let chosen = choose(&loaded, failed)?;
        match first_player.filter(|_| chosen == loaded[0].candidate.name) {
            Some(player) => Ok(player),
            None => self.start(&chosen, None, options, seed).await,
        }
    }

    async fn start(
        self: &Arc<Self>,
        name: &Path,
        copy: Option<PrivateCopy>,
        options: &LoadOptions,
        seed: u64,
    ) -> Result<Player, LoadError> {
        let student = self.clone();
        let copy = match copy {
            Some(copy) => copy,
            None => on_another_thread(move || unpack(&student)).await?,
        };
        let file = copy.path().join(name);
        let folder = file.parent().unwrap_or(copy.path()).to_owned();
        let workspace = Workspace::private(copy, folder, options.confinement.clone());
        let player = Spec::from_file(&file).load_in(workspace, options, seed).await?;
        let player = player.found_in(name.to_owned(), self.notes());
        Ok(if self.has_own_name() { player.renamed(self.name().to_owned()) } else { player })
    }
}
