//! A class's grades, a row a player.

use std::path::Path;

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use ttt_protocol::internal::excerpt;

use super::words::{self, counted, thousands};
use super::{Cell, Table};
use crate::arena::asked::Flaw;
use crate::arena::check::Checked;
use crate::arena::grade::{Grade, StopReason, Verdict};
use crate::console::BOLD;

/// A player in JSON and CSV. Its fields are promised.
#[derive(Serialize)]
pub struct Row<'a> {
    player: &'a str,
    file: String,
    verdict: Verdict,
    score: usize,
    positions: usize,
    illegal: usize,
    missed_wins: usize,
    missed_blocks: usize,
    blunders: usize,
    timeouts: usize,
    crashes: usize,
    slowest_ms: u128,
    error: Option<String>,
    /// The run was stopped before this player was finished.
    partial: bool,
}

pub(super) const CSV_HEADER: &str = "player,file,verdict,score,positions,illegal,missed_wins,\
    missed_blocks,blunders,timeouts,crashes,slowest_ms,error,partial";

impl<'a> From<&'a Checked> for Row<'a> {
    fn from(Checked { spec, name, grade, .. }: &'a Checked) -> Self {
        Self {
            player: name,
            file: spec.to_string(),
            verdict: grade.verdict(),
            score: grade.score(),
            positions: grade.positions(),
            illegal: grade.count(Flaw::Illegal),
            missed_wins: grade.count(Flaw::MissedWin),
            missed_blocks: grade.count(Flaw::MissedBlock),
            blunders: grade.count(Flaw::Blunder),
            timeouts: grade.count(Flaw::Timeout),
            crashes: grade.count(Flaw::Crash),
            slowest_ms: grade.slowest_time().as_millis(),
            error: match &grade.stop_reason {
                StopReason::DidNotLoad(error) => Some(error.to_string()),
                _ => None,
            },
            partial: grade.is_partial(),
        }
    }
}

pub fn rows(class: &[Checked]) -> Vec<Row<'_>> {
    class.iter().map(Row::from).collect()
}

pub fn csv(class: &[Checked]) -> anyhow::Result<String> {
    let cells = |row: Row| {
        let Row { score, positions, illegal, missed_wins, missed_blocks, blunders, .. } = row;
        let numbers = [
            score,
            positions,
            illegal,
            missed_wins,
            missed_blocks,
            blunders,
            row.timeouts,
            row.crashes,
        ];
        let mut cells =
            vec![Cell::text(row.player), Cell::text(&row.file), Cell::text(row.verdict)];
        cells.extend(numbers.map(Cell::number));
        cells.extend([
            Cell::number(row.slowest_ms),
            Cell::text(row.error.unwrap_or_default()),
            Cell::text(row.partial),
        ]);
        cells
    };
    Table::new(CSV_HEADER.split(','), rows(class).into_iter().map(cells)).to_csv()
}

/// The folder that holds every player's file. What follows it in a path may be a student's name.
pub fn common_folder(class: &[Checked]) -> &Path {
    let folders = class.iter().filter_map(|checked| checked.spec.file()?.parent());
    let common = folders.reduce(|common, folder| {
        common.ancestors().find(|above| folder.starts_with(above)).unwrap_or(Path::new(""))
    });
    common.unwrap_or(Path::new(""))
}

/// Who passes and why the others don't, in colour.
pub fn text(class: &[Checked]) -> String {
    let folder = common_folder(class);
    let cells = |Checked { spec, name, grade, .. }: &Checked| {
        let file = spec.file().and_then(|file| file.strip_prefix(folder).ok());
        vec![
            Cell::text(excerpt(name, 32)),
            Cell::text(excerpt(&file.map(Path::to_string_lossy).unwrap_or_default(), 40)),
            Cell::text(grade.verdict()),
            Cell::number(grade.score()),
            Cell::text(why(grade)),
        ]
    };
    let table = Table::new(["Player", "File", "Verdict", "Score", "Why"], class.iter().map(cells));
    let styles = class.iter().map(|checked| match checked.grade.verdict() {
        Verdict::Pass => AnsiColor::Green.on_default(),
        Verdict::Error => AnsiColor::Red.on_default(),
        Verdict::Fail | Verdict::Incomplete => Style::new(),
    });
    let table = table.to_text();
    let lines = table.lines().zip([BOLD].into_iter().chain(styles));
    let lines: Vec<_> = lines.map(|(line, style)| format!("{style}{line}{style:#}")).collect();

    let passed = class.iter().filter(|checked| checked.grade.verdict() == Verdict::Pass).count();
    let partial = class.iter().any(|checked| checked.grade.is_partial());
    let caveat = if partial { " These results are partial: the run was stopped." } else { "" };
    format!("{}\n\n{passed} of {} passed.{caveat}", lines.join("\n"), class.len())
}

fn why(grade: &Grade) -> String {
    let asked = thousands(grade.positions());
    let faults = grade.faults().map(|(flaw, finding)| counted(finding.count, words::flaw(flaw)));
    let faults = faults.collect::<Vec<_>>().join(", ");
    let cause =
        grade.cause.as_ref().map(|cause| format!("likely {}", words::cause_in_short(cause)));
    let crash = grade.findings.get(&Flaw::Crash).and_then(|crashes| crashes.examples.first());
    let error = crash.and_then(|crash| crash.asked.answer.choice.as_ref().err());
    let cause = cause.or_else(|| error.map(|error| excerpt(&error.to_string(), 80)));
    let ending = match &grade.stop_reason {
        StopReason::DidNotLoad(error) => {
            return excerpt(error.to_string().lines().next().unwrap_or_default(), 120);
        }
        StopReason::AskedAll => None,
        StopReason::TooManyTimeouts => Some(format!("gave up on it after {asked} positions")),
        StopReason::OutOfBudget => Some(format!("out of --budget after {asked} positions")),
        StopReason::Interrupted => Some(format!("stopped after {asked} positions")),
    };
    let parts = [Some(faults).filter(|faults| !faults.is_empty()), cause, ending];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
