//! Starts and stops the players of a play-off.

use std::collections::{HashMap, HashSet};
use std::ops::Index;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::entry::Entry;
use super::playoff_results::{Entrant, PlayoffResults};
use super::settings::RunSettings;
use crate::player::{ComputerError, LoadError, LoadOptions, Player};

/// So few finish at once that each gets to use its last second.
const MOST_FINISHING: usize = 24;

/// The players that are running, by their places in the list of entrants.
pub(super) struct RunningEntrants<'a> {
    settings: &'a RunSettings<'a>,
    players: HashMap<usize, Player>,
}

impl<'a> RunningEntrants<'a> {
    /// Loads every player, to learn who takes part. As many as there is room for are kept running.
    pub async fn load(
        entries: &[Entry],
        settings: &'a RunSettings<'a>,
        results: &mut PlayoffResults,
    ) -> Result<Self, ComputerError> {
        let mut players = HashMap::new();
        let mut loading = stream::iter(entries.iter().enumerate())
            .map(async |(index, entry)| {
                (entry.clone(), entry.load(settings.options, settings.seed_for(index, 0)).await)
            })
            .buffered(settings.jobs);
        let mut done = 0;
        while let Some((entry, loaded)) = loading.next().await {
            done += 1;
            match loaded {
                Ok(player) => {
                    let place = results.entrants.len();
                    results.entrants.push(Entrant { entry, name: player.name().to_owned() });
                    let still_to_load = settings.jobs.min(entries.len() - done);
                    let all_are_kept = players.len() == place;
                    if all_are_kept && settings.capacity.allows(place + 1 + still_to_load) {
                        players.insert(place, player);
                    } else {
                        player.finish().await;
                    }
                }
                Err(LoadError::Player(error)) => results.excluded.push((entry, error)),
                Err(LoadError::Computer(error)) => return Err(error),
            }
            (settings.progress)(done as u64, entries.len() as u64);
        }
        Ok(Self { settings, players })
    }

    pub fn count(&self) -> usize {
        self.players.len()
    }

    /// Stops the players that are not `needed` in this `shift`, and starts those that are missing.
    pub async fn run_only(
        &mut self,
        needed: &HashSet<usize>,
        entrants: &[Entrant],
        shift: usize,
    ) -> Result<(), ComputerError> {
        let idle = self.players.extract_if(|place, _| !needed.contains(place));
        finish_all(idle.map(|(_, player)| player)).await;

        let missing = needed.iter().filter(|place| !self.players.contains_key(place));
        let started: Vec<_> = stream::iter(missing)
            .map(async |&place| {
                let seed = self.settings.seed_for(place, shift + 1);
                restart(&entrants[place], self.settings.options, seed)
                    .await
                    .map(|player| (place, player))
            })
            .buffer_unordered(self.settings.jobs)
            .try_collect()
            .await?;
        self.players.extend(started);
        Ok(())
    }

    pub async fn finish(self) {
        finish_all(self.players.into_values()).await;
    }
}

impl Index<usize> for RunningEntrants<'_> {
    type Output = Player;

    fn index(&self, place: usize) -> &Player {
        &self.players[&place]
    }
}

async fn restart(
    Entrant { entry, name }: &Entrant,
    options: &LoadOptions,
    seed: u64,
) -> Result<Player, ComputerError> {
    match entry.load(options, seed).await {
        Ok(player) => Ok(player),
        Err(LoadError::Computer(error)) => Err(error),
        Err(error) => Ok(Player::broken(name.clone(), &error)),
    }
}

async fn finish_all(players: impl Iterator<Item = Player>) {
    stream::iter(players).map(Player::finish).buffer_unordered(MOST_FINISHING).count().await;
}
