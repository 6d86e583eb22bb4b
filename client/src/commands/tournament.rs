//! `tournament`: a class's players against each other, without a server.

use std::process::ExitCode;

use anyhow::ensure;

use super::class_flags::ClassFlags;
use super::flags::Format;
use super::names::rename_clashes;
use super::out_folder::{announce, write};
use crate::arena::round_robin::{Length, play};
use crate::console::{self, print_line};
use crate::report::{Folder, Playoff, playoff_page};

/// Play everyone against everyone, with standings and a page for a projector
#[derive(clap::Args)]
#[command(after_help = "\
With --out it writes index.html, standings.csv, games.csv and results.json.

Examples:
  ttt-client tournament submissions --openings --out playoff
  ttt-client tournament bot.py random careful perfect --rounds 100")]
pub struct Tournament {
    #[command(flatten)]
    class: ClassFlags,
    /// In each round every pair plays twice, once with each side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rounds: u32,
    /// Do so from each of the nine first moves, so that no game is repeated
    #[arg(long)]
    openings: bool,
}

impl Tournament {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let players = self.class.players(2)?;
        let folder = self.class.folder(&players).await?;
        let length = Length { rounds: self.rounds, openings: self.openings };
        let mut results =
            self.class.run(async |settings| play(&players, length, settings).await).await?;
        rename_clashes(
            results.entrants.iter_mut().map(|entrant| (&entrant.spec, &mut entrant.name)),
        );

        let playoff = Playoff::new(&results);
        // Neither a closed pipe nor a full disk keeps the results from the other.
        let written = folder.map_or(Ok(()), |folder| write_all(folder, &playoff));
        let printed = console::ignore_closed_pipe(self.print(&playoff));
        written.and(printed)?;
        if results.partial {
            return Ok(ExitCode::FAILURE);
        }
        ensure!(results.entrants.len() >= 2, "fewer than two players loaded; `check` tells why");
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, playoff: &Playoff) -> anyhow::Result<()> {
        let text = match self.class.format {
            Format::Table => playoff.text(),
            Format::Json => playoff.json()?,
            Format::Csv => playoff.standings_csv()?,
        };
        Ok(print_line(text)?)
    }
}

fn write_all(mut folder: Folder, playoff: &Playoff) -> anyhow::Result<()> {
    write(&mut folder, "standings", "csv", &playoff.standings_csv()?)?;
    write(&mut folder, "games", "csv", &playoff.games_csv()?)?;
    write(&mut folder, "results", "json", &playoff.json()?)?;
    write(&mut folder, "index", "html", playoff_page(playoff)?.trim_end())?;
    announce(&folder, "The results and the page for a projector");
    Ok(())
}
