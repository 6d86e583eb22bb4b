//! `check`: grades for a class, and feedback for each player.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use super::class_flags::ClassFlags;
use super::flags::{Format, time_limit};
use super::names::rename_clashes;
use super::out_folder::{announce, write};
use crate::arena::check::{GradedPlayer, check};
use crate::arena::grade::Verdict;
use crate::console::{self, print_line};
use crate::report::{Feedback, Folder, grade_rows, grade_table};

/// Grade players on every position of the game, and write feedback
#[derive(clap::Args)]
#[command(after_help = "\
With --out it writes grades.csv, and PLAYER.txt to hand back to each author.
Scheme files are confined. Programs are not: run only those that you trust.

Examples:
  ttt-client check ada.rkt
  ttt-client check submissions --out feedback
  ttt-client check bot.py 'cmd:java Bot' --format json")]
pub struct Check {
    #[command(flatten)]
    flags: ClassFlags,
    /// The time for all of one player's answers
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = time_limit)]
    budget: Duration,
}

impl Check {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let players = self.flags.players(1)?;
        let folder = self.flags.prepare(&players).await?;
        let (mut class, failure) = self
            .flags
            .run(&players, async |settings| check(&players, self.budget, settings).await)
            .await?;
        rename_clashes(class.iter_mut().map(|graded| (&graded.spec, &mut graded.name)));

        // Both are tried, so that a full disk costs no printed results, and a closed pipe no files.
        let written = match folder {
            Some(folder) => self.write(folder, &class),
            None => Ok(()),
        };
        let printed = console::ignore_closed_pipe(self.print(&class));
        written?;
        printed?;
        if let Some(failure) = failure {
            return Err(failure.into());
        }

        let all_pass = class.iter().all(|graded| graded.grade.verdict() == Verdict::Pass);
        Ok(if all_pass { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn print(&self, class: &[GradedPlayer]) -> anyhow::Result<()> {
        match (self.flags.format, class) {
            (Format::Table, [graded]) => {
                print_line(self.feedback(graded, grade_table::common_folder(class)))?;
            }
            (Format::Table, _) => print_line(grade_table::to_text(class))?,
            (Format::Json, _) => console::print_json(&grade_rows::for_json(class))?,
            (Format::Csv, _) => print_line(grade_rows::to_csv(class)?)?,
        }
        Ok(())
    }

    fn write(&self, mut folder: Folder, class: &[GradedPlayer]) -> anyhow::Result<()> {
        write(&mut folder, "grades", "csv", &grade_rows::to_csv(class)?)?;
        let common = grade_table::common_folder(class);
        for graded in class {
            write(&mut folder, &graded.name, "txt", &self.feedback(graded, common).to_string())?;
        }
        announce(&folder, "The grades and each player's feedback");
        Ok(())
    }

    fn feedback<'a>(&self, graded: &'a GradedPlayer, folder: &'a Path) -> Feedback<'a> {
        Feedback { graded, folder, move_time: self.flags.move_time }
    }
}
