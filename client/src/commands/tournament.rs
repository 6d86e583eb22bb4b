//! `tournament`: a class's players against each other, without a server.

use std::process::ExitCode;

use anyhow::ensure;

use super::advice::command_to_try_a_player;
use super::class_flags::ClassFlags;
use super::flags::{Format, ResultsFlag, VariantFlag};
use super::names::rename_clashes;
use super::out_folder::{announce, write};
use crate::arena::playoff::{Plan, play};
use crate::console::{self, print_line};
use crate::report::{Folder, PlayoffReport, playoff_page};

/// Play files off without a server, with standings and a show for a projector
#[derive(clap::Args)]
#[command(after_help = "\
With --out it writes index.html, standings.csv, games.csv and results.json.

Examples:
  ttt-client tournament --class submissions.zip --openings --out playoff
  ttt-client tournament --class submissions.zip --system knockout --out cup
  ttt-client tournament bot.py random careful perfect --rounds 100
  ttt-client tournament bots easy medium --variant ultimate --openings")]
pub struct Tournament {
    #[command(flatten)]
    variant: VariantFlag,
    /// Who meets whom
    #[arg(long, value_enum, default_value_t)]
    system: SystemFlag,
    /// Two who meet play this many times twice, once with each side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rounds: u32,
    /// Do so from each of nine first moves, so that no game is repeated
    #[arg(long)]
    openings: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    results: ResultsFlag,
    #[command(flatten)]
    flags: ClassFlags,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum SystemFlag {
    /// Everyone meets everyone
    #[default]
    RoundRobin,
    /// The loser of a match is out; the seeds are drawn by lot
    Knockout,
}

impl Tournament {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let variant = self.variant.get();
        let entries = self.flags.entries(variant, 2)?;
        let (mut options, folder) = self.flags.prepare(variant, &entries).await?;
        options.tells_results = self.results.is_given;
        let is_knockout = self.system == SystemFlag::Knockout;
        let plan = Plan { is_knockout, rounds: self.rounds, openings: self.openings };
        let (mut results, failure) = self
            .flags
            .run(&entries, &options, async |settings| play(&entries, plan, settings).await)
            .await?;
        rename_clashes(
            results.entrants.iter_mut().map(|entrant| (&entrant.entry, &mut entrant.name)),
        );

        let report = PlayoffReport::new(&results);
        // Both are tried, so that a full disk costs no printed results, and a closed pipe no files.
        let written = match folder {
            Some(folder) => write_all(folder, &report),
            None => Ok(()),
        };
        let printed = console::ignore_closed_pipe(self.print(&report));
        written?;
        printed?;
        if let Some(failure) = failure {
            return Err(failure.into());
        }

        if results.partial {
            return Ok(ExitCode::FAILURE);
        }
        let command = command_to_try_a_player(variant);
        ensure!(
            results.entrants.len() >= 2,
            "fewer than two players loaded; `{command}` tells why"
        );
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, report: &PlayoffReport) -> anyhow::Result<()> {
        let text = match self.format {
            Format::Table => report.text(),
            Format::Json => report.json()?,
            Format::Csv => report.standings_csv()?,
        };
        Ok(print_line(text)?)
    }
}

fn write_all(mut folder: Folder, report: &PlayoffReport) -> anyhow::Result<()> {
    write(&mut folder, "standings", "csv", &report.standings_csv()?)?;
    write(&mut folder, "games", "csv", &report.games_csv()?)?;
    write(&mut folder, "results", "json", &report.json()?)?;
    write(&mut folder, "index", "html", playoff_page(report)?.trim_end())?;
    announce(&folder, "The results and the page for a projector");
    Ok(())
}
