//! What `check` and `tournament` share: who takes part, and running them with a progress bar.

use std::cell::OnceCell;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::pin::pin;
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::bail;
use clap::builder::{OsStringValueParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use rand::RngExt;
use tokio_util::sync::CancellationToken;

use super::flags::{Format, SeedFlag, time_limit};
use super::usage_error::UsageError;
use crate::arena::roster::Roster;
use crate::arena::{Capacity, RunSettings, inherited_limits};
use crate::console;
use crate::escape::escape;
use crate::player::{ComputerError, Spec};
use crate::report::{Folder, is_report};
use crate::signals::StopSignals;

#[derive(clap::Args)]
pub struct ClassFlags {
    /// A level, a Scheme file, a program, `FILE:function`, `cmd:COMMAND`, or a folder of files
    #[arg(
        value_name = "PLAYER|DIR",
        required = true,
        value_hint = clap::ValueHint::AnyPath,
        value_parser = OsStringValueParser::new().try_map(|text| Argument::parse(text.into())),
    )]
    arguments: Vec<Argument>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Also write the results to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A player's time for a move
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = time_limit)]
    pub move_time: Duration,
    /// How many players think at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    seed: SeedFlag,
}

#[derive(Clone)]
enum Argument {
    Player(Spec),
    Folder(PathBuf),
}

impl Argument {
    fn parse(path: PathBuf) -> anyhow::Result<Self> {
        match Spec::parse_bot(&path.to_string_lossy()) {
            Ok(spec) => Ok(Self::Player(spec)),
            Err(_) if path.is_dir() => Ok(Self::Folder(path)),
            // Its name is not UTF-8.
            Err(_) if path.is_file() => Ok(Self::Player(Spec::from_file(&path))),
            Err(error) => Err(error),
        }
    }
}

impl ClassFlags {
    /// The players, of whom there must be `fewest`.
    pub fn players(&self, fewest: usize) -> anyhow::Result<Vec<Spec>> {
        let named = self.arguments.iter().filter_map(|argument| match argument {
            Argument::Player(spec) => spec.file(),
            Argument::Folder(_) => None,
        });
        let mut roster = Roster::apart_from(named);
        for argument in &self.arguments {
            match argument {
                Argument::Player(spec) => roster.players.push(spec.clone()),
                Argument::Folder(folder) => roster.add_folder(folder, is_report)?,
            }
        }
        for (path, why) in &roster.skipped {
            console::note(format_args!("skipped {}: {why}", escape(&path.to_string_lossy())));
        }
        if roster.players.is_empty() {
            bail!(UsageError::new("there are no players in that folder"));
        }
        if roster.players.len() < fewest {
            bail!(UsageError::new(format_args!("it takes {fewest} players or more")));
        }
        if roster.players.iter().any(Spec::is_unconfined) {
            console::warn(
                "programs are not confined: they can do whatever you can on this computer",
            );
        }
        Ok(roster.players)
    }

    /// Makes sure that the computer can run the players, and opens the `--out` folder if any.
    pub async fn prepare(&self, players: &[Spec]) -> anyhow::Result<Option<Folder>> {
        for limit in inherited_limits() {
            console::warn(format_args!(
                "each process is limited to {limit}, so a crash may not be the player's fault"
            ));
        }
        // No student should be handed a zero for what this computer lacks.
        for player in players {
            player.check_tools().await?;
        }
        self.out.as_ref().map(|path| Folder::create(path, players)).transpose()
    }

    /// Runs `work`, which a signal or a fault of the computer makes return early.
    pub async fn run<T>(
        &self,
        players: &[Spec],
        work: impl AsyncFnOnce(&RunSettings<'_>) -> T,
    ) -> anyhow::Result<(T, Option<ComputerError>)> {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed}")?;
        let bar = ProgressBar::no_length().with_style(style);
        bar.enable_steady_tick(Duration::from_millis(250));
        let capacity = Capacity::for_players(players.len());
        let jobs = self.jobs.or_else(|| available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let settings = RunSettings {
            move_time: self.move_time,
            jobs: capacity.jobs(jobs, players.len()),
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
