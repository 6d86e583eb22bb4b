//! A class's grades for the teacher: who passes, and why the others don't.

use std::path::Path;

use anstyle::{AnsiColor, Style};
use ttt_protocol::internal::excerpt;

use super::grade_words;
use super::prose::{counted, thousands};
use super::text_table::{Cell, TextTable};
use crate::arena::answered::Flaw;
use crate::arena::check::{GradedPlayer, common_folder};
use crate::arena::grade::{Grade, StopReason, Verdict};
use crate::arena::rubric::Criterion;
use crate::class::Student;
use crate::console::BOLD;

pub fn to_text(class: &[GradedPlayer]) -> String {
    let folder = common_folder(class);
    let rows = class.iter().map(|graded| cells(graded, folder));
    let table = TextTable::new(["Player", "File", "Verdict", "Points", "Why"], rows).to_text();

    // The header is bold, and each row has its verdict's colour.
    let mut styles = vec![BOLD];
    styles.extend(class.iter().map(|graded| style(&graded.grade)));
    let mut lines = Vec::new();
    for (line, style) in table.lines().zip(styles) {
        lines.push(format!("{style}{line}{style:#}"));
    }
    let table = lines.join("\n");

    let passed = class.iter().filter(|graded| graded.grade.verdict() == Verdict::Pass).count();
    let is_partial = class.iter().any(|graded| graded.grade.is_partial());
    let caveat = if is_partial { " These results are partial: the run was stopped." } else { "" };
    format!("{table}\n\n{passed} of {} passed.{caveat}", class.len())
}

fn cells(graded: &GradedPlayer, folder: &Path) -> Vec<Cell> {
    let GradedPlayer { entry, name, grade, .. } = graded;
    let file = graded.short_file(folder);
    let late = if entry.student().is_some_and(Student::is_late) { " (late)" } else { "" };
    vec![
        Cell::text(excerpt(name, 32) + late),
        Cell::text(excerpt(&file.map(Path::to_string_lossy).unwrap_or_default(), 40)),
        Cell::text(grade.verdict()),
        Cell::number(format!("{:.2}", grade.points())),
        Cell::text(why(grade)),
    ]
}

fn style(grade: &Grade) -> Style {
    match grade.verdict() {
        Verdict::Pass => AnsiColor::Green.on_default(),
        Verdict::Error => AnsiColor::Red.on_default(),
        Verdict::Fail | Verdict::Incomplete => Style::new(),
    }
}

fn why(grade: &Grade) -> String {
    let asked = thousands(grade.positions());
    let early_stop = match &grade.stop_reason {
        StopReason::DidNotLoad(error) => {
            return excerpt(error.to_string().lines().next().unwrap_or_default(), 120);
        }
        StopReason::AskedAll => None,
        StopReason::TooManyTimeouts => Some(format!("gave up on it after {asked} positions")),
        StopReason::OutOfBudget => Some(format!("out of --budget after {asked} positions")),
        StopReason::Interrupted => Some(format!("stopped after {asked} positions")),
    };
    let must_not_lose = grade.rubric.requires(Criterion::NeverLoses);
    let beaten = (must_not_lose && grade.can_lose() == Some(true)).then(|| "can be beaten".into());
    let parts: Vec<String> =
        [flaw_counts(grade), beaten, cause(grade), early_stop].into_iter().flatten().collect();
    parts.join("; ")
}

fn flaw_counts(grade: &Grade) -> Option<String> {
    let counts: Vec<String> = grade
        .failing_flaws()
        .map(|(flaw, finding)| counted(finding.count, grade_words::flaw(flaw)))
        .collect();
    (!counts.is_empty()).then(|| counts.join(", "))
}

/// The likely cause, or else the error of the simplest crash.
fn cause(grade: &Grade) -> Option<String> {
    if let Some(cause) = grade.cause() {
        return Some(format!("likely {}", grade_words::cause_in_short(cause)));
    }
    let crash = grade.findings.get(&Flaw::Crash)?.examples.first()?;
    let error = crash.asked.answer.choice.as_ref().err()?;
    Some(excerpt(&error.to_string(), 80))
}
