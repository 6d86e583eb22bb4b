//! What every run of many players or many games is given.

use std::cell::OnceCell;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tokio_util::sync::CancellationToken;

use super::capacity::Capacity;
use crate::player::{ComputerError, LoadOptions};

/// How players are run, be they graded, played off or compared.
pub struct RunSettings<'a> {
    pub options: &'a LoadOptions,
    /// Without one, each player has the usual time for its kind of homework.
    pub move_time: Option<Duration>,
    /// How many players may think at once.
    pub jobs: usize,
    pub capacity: Capacity,
    pub seed: u64,
    /// Ends the run early, with what there is so far.
    pub stop: CancellationToken,
    /// What ended it early, if that was the computer and not the user.
    pub failure: OnceCell<ComputerError>,
    /// Told how many steps are done, and of how many.
    pub progress: &'a dyn Fn(u64, u64),
}

impl RunSettings<'_> {
    /// The result of `work`, or `None` if the run ends first. A fault of the computer ends it, since
    /// that must count against no player.
    pub(super) async fn unless_ended<T>(
        &self,
        work: impl Future<Output = Result<T, ComputerError>>,
    ) -> Option<T> {
        match self.stop.run_until_cancelled(work).await? {
            Ok(result) => Some(result),
            Err(error) => {
                // Only the first is told, since the others follow from it.
                self.failure.set(error).ok();
                self.stop.cancel();
                None
            }
        }
    }

    /// Each player's seed depends on its place in the list alone, and not on when it starts.
    /// `start` tells its starts apart: 0 for the first, and another number for each later one.
    pub(super) fn seed_for(&self, player: usize, start: usize) -> u64 {
        let place = ((player as u64) << 32) | start as u64;
        let base: u64 = Xoshiro256PlusPlus::seed_from_u64(self.seed).random();
        Xoshiro256PlusPlus::seed_from_u64(base ^ place).random()
    }
}
