//! `check`: grades for a class, and feedback for each player.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{bail, ensure};
use ttt_protocol::Mark;
use ttt_protocol::wire::Variant;

use super::class_flags::ClassFlags;
use super::entry_flags::{existing_path, output_in};
use super::names::rename_clashes;
use super::out_folder::{announce, write};
use super::usage_error::UsageError;
use super::values::{side, time_limit};
use crate::arena::Entry;
use crate::arena::check::{GradedPlayer, Homework, check, common_folder};
use crate::arena::grade::Verdict;
use crate::arena::rubric::Rubric;
use crate::class::read_submission;
use crate::console::{self, print_line};
use crate::player::{NamedSpec, Spec};
use crate::report::{
    Feedback, Folder, GradescopeResults, grade_rows, grade_table, gradebook_csv, suggestions,
};

/// Grade players on every position of the game, and write feedback
#[derive(clap::Args)]
#[command(after_help = "\
With --out it writes grades.csv, PLAYER.txt to hand back to each author, and for a
download from Canvas, canvas.csv to import there.

Examples:
  ttt-client check tictactoe.py
  ttt-client check --class submissions.zip --out feedback
  ttt-client check --class homework --rubric valid=5,blocks=3,never-loses=12
  ttt-client check ada.rkt 'cmd:java Bot' --format json")]
pub struct Check {
    /// One student's folder or file
    #[arg(long, value_name = "DIR|FILE", group = "who", value_parser = existing_path())]
    #[arg(conflicts_with_all = ["arguments", "class"])]
    submission: Option<PathBuf>,
    /// `win-and-block`, `minimax`, or points for any of valid, wins, blocks, optimal and
    /// never-loses, as in `valid=5,optimal=15`. With optimal, a move has 60s [default: minimax for
    /// CS50, else win-and-block]
    #[arg(long)]
    rubric: Option<Rubric>,
    /// Ask only the positions in which this side, x or o, is to move
    #[arg(long, value_parser = side)]
    side: Option<Mark>,
    /// The time for all of one player's answers
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = time_limit)]
    budget: Duration,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: GradesFormat,
    #[command(flatten)]
    flags: ClassFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum GradesFormat {
    #[default]
    Table,
    Json,
    Csv,
    Gradescope,
}

impl Check {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let entries = self.entries()?;
        let (options, folder) = self.flags.prepare(Variant::Classic, &entries).await?;
        let homework = self.homework();
        let (mut class, failure) = self
            .flags
            .run(&entries, &options, async |settings| check(&entries, &homework, settings).await)
            .await?;
        rename_clashes(class.iter_mut().map(|graded| (&graded.entry, &mut graded.name)));

        let for_gradescope = self.format == GradesFormat::Gradescope;
        if failure.is_some() || for_gradescope {
            // The row of one who was not finished could be taken for a grade.
            class.retain(|graded| !graded.grade.is_partial());
        }
        if !class.is_empty() {
            self.report(&class, folder)?;
        }
        if let Some(failure) = failure {
            return Err(failure.into());
        }
        ensure!(!class.is_empty(), "grading was stopped, so there is no result");

        let all_pass = class.iter().all(|graded| graded.grade.verdict() == Verdict::Pass);
        Ok(if all_pass || for_gradescope { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn entries(&self) -> anyhow::Result<Vec<Entry>> {
        let entries = match &self.submission {
            Some(path) => {
                let student = read_submission(path, &output_in(self.flags.out()))?;
                vec![Entry::Student(Arc::new(student))]
            }
            None => self.flags.entries(Variant::Classic, 1)?,
        };
        if self.format == GradesFormat::Gradescope && entries.len() > 1 {
            bail!(UsageError::new("--format gradescope is for one student; use --submission"));
        }
        let needs_whole_games = |entry: &Entry| {
            matches!(entry, Entry::Player(NamedSpec { spec: Spec::CodinGame(_), .. }))
        };
        if entries.iter().any(needs_whole_games) {
            bail!(UsageError::new(
                "a bot for CodinGame plays only whole games, and `check` asks single positions; \
                 use `compare`"
            ));
        }
        Ok(entries)
    }

    fn homework(&self) -> Homework {
        let sides = self.side.map_or(Mark::ALL.to_vec(), |side| vec![side]);
        Homework { rubric: self.rubric.clone(), sides, budget: self.budget }
    }

    fn report(&self, class: &[GradedPlayer], folder: Option<Folder>) -> anyhow::Result<()> {
        // Both are tried, so that a full disk costs no printed results, and a closed pipe no files.
        let written = folder.map_or(Ok(()), |folder| write_all(folder, class));
        let printed = console::ignore_closed_pipe(self.print(class));
        for suggestion in suggestions(class) {
            console::note(suggestion);
        }
        written.and(printed)
    }

    fn print(&self, class: &[GradedPlayer]) -> anyhow::Result<()> {
        let feedback = |graded| Feedback { graded, folder: common_folder(class) };
        match (self.format, class) {
            (GradesFormat::Table, [graded]) => print_line(feedback(graded))?,
            (GradesFormat::Table, _) => print_line(grade_table::to_text(class))?,
            (GradesFormat::Json, _) => console::print_json(&grade_rows::for_json(class))?,
            (GradesFormat::Csv, _) => print_line(grade_rows::to_csv(class)?)?,
            (GradesFormat::Gradescope, _) => {
                console::print_json(&GradescopeResults::new(&feedback(&class[0])))?;
            }
        }
        Ok(())
    }
}

fn write_all(mut folder: Folder, class: &[GradedPlayer]) -> anyhow::Result<()> {
    write(&mut folder, "grades", "csv", &grade_rows::to_csv(class)?)?;
    let gradebook = gradebook_csv(class)?;
    if let Some(gradebook) = &gradebook {
        write(&mut folder, "canvas", "csv", gradebook)?;
    } else if folder.path().join("canvas.csv").exists() {
        console::warn(
            "canvas.csv is from an earlier run, and lacks these grades. For a new one, give \
             --class a folder of files with their names from Canvas",
        );
    }
    let common = common_folder(class);
    for graded in class {
        write(&mut folder, &graded.name, "txt", &Feedback { graded, folder: common }.to_string())?;
    }
    let for_canvas = if gradebook.is_some() { ", canvas.csv for the gradebook," } else { "" };
    announce(&folder, &format!("The grades{for_canvas} and each player's feedback"));
    Ok(())
}
