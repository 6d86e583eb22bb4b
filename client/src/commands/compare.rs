//! `compare`: whether one player is stronger than another.

use std::process::ExitCode;

use anyhow::ensure;

use super::flags::{ResultsFlag, VariantFlag};
use super::load_flags::LoadFlags;
use super::run_flags::RunFlags;
use super::two_players::TwoPlayers;
use crate::arena::comparison::compare;
use crate::console::{self, print_line};
use crate::player::PlayerArgument;
use crate::report::ComparisonReport;

/// Tell whether one player is stronger than another, and by how much
#[derive(clap::Args)]
#[command(after_help = "\
It plays pairs of games, each pair from one random opening with the sides swapped.

Examples:
  ttt-client compare new.py old.py
  ttt-client compare new=v2/bot old=v1/bot --games 1000
  ttt-client compare codingame:./bot hard --variant ultimate --move-time 100ms")]
pub struct Compare {
    /// The player from whose view the result is told: a level, a file of your own, or
    /// `codingame:FILE`. `NAME=PLAYER` names it
    #[arg(value_name = "PLAYER", value_parser = PlayerArgument::parse_bot)]
    first: PlayerArgument,
    /// Its opponent
    #[arg(value_name = "PLAYER", value_parser = PlayerArgument::parse_bot)]
    second: PlayerArgument,
    #[command(flatten)]
    variant: VariantFlag,
    /// How many games to play; an odd number is rounded up
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    #[command(flatten)]
    run: RunFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    results: ResultsFlag,
    #[command(flatten)]
    load: LoadFlags,
}

impl Compare {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let arguments = [&self.first, &self.second];
        let two = TwoPlayers::new(arguments, &self.variant, &self.results, &self.load).await?;
        let pairs = self.games.div_ceil(2) as usize;
        let most_running = 2 * self.run.jobs().min(pairs);
        // A comparison keeps its own failure, since a player that no longer loads ends it too.
        let (mut comparison, _) = self
            .run
            .run(most_running, &two.options, async |settings| {
                compare(&two.players, pairs, settings).await
            })
            .await?;
        match comparison.failure.take() {
            Some(failure) if comparison.pairs.is_empty() => return Err(failure),
            Some(failure) => console::warn(format_args!("the results are partial: {failure:#}")),
            None => {}
        }
        ensure!(!comparison.pairs.is_empty(), "it was stopped before a pair of games had ended");
        two.tell_apart(comparison.names.each_mut());

        let report = ComparisonReport::new(&comparison);
        if self.json {
            report.forfeits().into_iter().for_each(console::warn);
            print_line(report.json()?)?;
        } else {
            print_line(report.text())?;
        }
        Ok(if comparison.partial { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
