//! A class's grades for programs and spreadsheets, a row a player.

use serde::Serialize;

use super::csv_text::{self, CsvText};
use crate::arena::answered::Flaw;
use crate::arena::check::GradedPlayer;
use crate::arena::grade::{StopReason, Verdict};

/// Its fields and their order are promised. `Text` holds what may come from a stranger.
#[derive(Serialize)]
pub struct GradeRow<Text> {
    player: Text,
    file: Text,
    verdict: Verdict,
    score: u64,
    positions: usize,
    illegal: usize,
    missed_wins: usize,
    missed_blocks: usize,
    blunders: usize,
    timeouts: usize,
    crashes: usize,
    slowest_ms: u128,
    error: Option<Text>,
    /// The run was stopped before this player was finished.
    partial: bool,
}

impl<Text: From<String>> GradeRow<Text> {
    fn new(GradedPlayer { spec, name, grade, .. }: &GradedPlayer) -> Self {
        Self {
            player: name.clone().into(),
            file: spec.to_string().into(),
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
                StopReason::DidNotLoad(error) => Some(error.to_string().into()),
                _ => None,
            },
            partial: grade.is_partial(),
        }
    }
}

pub fn for_json(class: &[GradedPlayer]) -> Vec<GradeRow<String>> {
    class.iter().map(GradeRow::new).collect()
}

/// CSV with a header, without a final newline.
pub fn to_csv(class: &[GradedPlayer]) -> anyhow::Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for graded in class {
        csv.serialize(GradeRow::<CsvText>::new(graded))?;
    }
    csv_text::finish(csv)
}
