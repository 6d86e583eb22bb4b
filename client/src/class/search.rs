//! Finds a student's player among their files, and starts it.
//!
//! Each candidate is tried in a fresh private copy, confined as the player would be. Where two could
//! be the player that is an error, since a wrong grade is worse than none.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::candidates::{Candidate, candidates, listed};
use super::student::Student;
use super::unpack::unpack;
use crate::player::{
    Confidence, Interpreter, LoadError, LoadOptions, Player, PlayerError, PrivateCopy, Spec,
    Workspace, on_another_thread,
};

/// A candidate that has loaded.
struct Loaded<'a> {
    candidate: &'a Candidate,
    confidence: Confidence,
}

impl Student {
    /// Those that its files plainly need. An archive among them may need another.
    pub fn interpreters(&self) -> Vec<Interpreter> {
        let by_extension = |name: &Path| match name.extension()?.to_ascii_lowercase().to_str()? {
            "py" | "ipynb" => Some(Interpreter::Python),
            "rkt" | "scm" | "ss" => Some(Interpreter::Racket),
            _ => None,
        };
        self.files().filter_map(|(name, _)| by_extension(name)).collect()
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

        let mut unused_copy = Some(first_copy);
        let mut loaded = Vec::new();
        let mut errors = Vec::new();
        // Only one is kept running, since most students have only one that loads.
        let mut first_player = None;
        for candidate in &candidates {
            match self.start(&candidate.name, unused_copy.take(), options, seed).await {
                Ok(player) => {
                    loaded.push(Loaded { candidate, confidence: player.info().confidence });
                    first_player.get_or_insert(player);
                }
                Err(LoadError::Player(error)) => errors.push(error),
                Err(error) => return Err(error),
            }
        }

        let chosen = choose(&loaded, errors)?;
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
        let player = player.found_in(name.to_owned());
        Ok(if self.has_own_name() { player.renamed(self.name().to_owned()) } else { player })
    }
}

/// The name of the player's file. There is at least one candidate, loaded or not.
fn choose(loaded: &[Loaded<'_>], errors: Vec<PlayerError>) -> Result<PathBuf, PlayerError> {
    let left = keep_best(loaded.iter().collect(), |it| it.confidence == Confidence::Certain);
    let left = keep_best(left, |it| it.confidence != Confidence::Random);
    let importers = left.clone();
    let is_helper = |name| importers.iter().any(|it| it.candidate.imports.contains(name));
    let left = keep_best(left, |it| !is_helper(&it.candidate.name));

    // A file that fails counts against one that loads, unless it looks less like a player.
    let surest = left.iter().map(|it| it.confidence).max().unwrap_or(Confidence::None);
    let gravest = errors.into_iter().min_by_key(|error| Reverse(error.confidence()));
    if let Some(error) = gravest.filter(|error| error.confidence() >= surest) {
        return Err(error);
    }
    let names: Vec<PathBuf> = left.iter().map(|it| it.candidate.name.clone()).collect();
    match &names[..] {
        [only] => Ok(only.clone()),
        _ => Err(PlayerError::refused(format!(
            "each of {} holds a player; hand in just one, or have one graded with --submission",
            listed(&names)
        ))),
    }
}

/// Those that are better, or all if none is.
fn keep_best<T: Copy>(all: Vec<T>, is_better: impl Fn(T) -> bool) -> Vec<T> {
    let better: Vec<T> = all.iter().copied().filter(|it| is_better(*it)).collect();
    if better.is_empty() { all } else { better }
}
