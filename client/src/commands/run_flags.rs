//! How many games or positions are run side by side, with a progress bar and a way to stop.

use std::cell::OnceCell;
use std::io;
use std::num::NonZeroUsize;
use std::pin::pin;
use std::thread::available_parallelism;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rand::RngExt;
use tokio_util::sync::CancellationToken;

use super::flags::{MoveTimeFlag, SeedFlag};
use crate::arena::{Capacity, RunSettings};
use crate::console;
use crate::player::{ComputerError, LoadOptions};
use crate::signals::StopSignals;

#[derive(clap::Args)]
pub struct RunFlags {
    #[command(flatten)]
    move_time: MoveTimeFlag,
    /// How many players think at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    seed: SeedFlag,
}

impl RunFlags {
    pub fn jobs(&self) -> usize {
        self.jobs.or_else(|| available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    /// Runs `work`, which a signal or a fault of the computer makes return early. It has at
    /// most this many `players` running.
    pub async fn run<T>(
        &self,
        players: usize,
        options: &LoadOptions,
        work: impl AsyncFnOnce(&RunSettings<'_>) -> T,
    ) -> anyhow::Result<(T, Option<ComputerError>)> {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed}")?;
        let bar = ProgressBar::no_length().with_style(style);
        bar.enable_steady_tick(Duration::from_millis(250));
        let capacity = Capacity::for_players(players);
        let settings = RunSettings {
            options,
            move_time: self.move_time.chosen,
            jobs: capacity.jobs(self.jobs(), players),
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
