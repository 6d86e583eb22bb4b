//! A class's grades for programs and spreadsheets, a row a player.

use serde::Serialize;

use super::csv_text::{self, CsvText};
use crate::arena::answered::Flaw;
use crate::arena::check::GradedPlayer;
use crate::arena::grade::{StopReason, Verdict};
use crate::arena::points::Points;
use crate::class::Student;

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
    called_as: Option<Text>,
    rubric: String,
    points: Points,
    max_points: Points,
    can_lose: Option<bool>,
    id: Option<Text>,
    late: bool,
    confined: bool,
}

impl<Text: From<String>> GradeRow<Text> {
    fn new(graded: &GradedPlayer) -> Self {
        let GradedPlayer { entry, name, info, grade, is_confined, .. } = graded;
        Self {
            player: name.clone().into(),
            file: graded.source().into(),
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
            called_as: info.call.describe().map(Text::from),
            rubric: grade.rubric.to_string(),
            points: grade.points(),
            max_points: grade.rubric.max_points(),
            can_lose: grade.can_lose(),
            id: entry.student().and_then(Student::id).map(|id| id.to_owned().into()),
            late: entry.student().is_some_and(Student::is_late),
            confined: *is_confined,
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
