//! What a teacher is told where the grades suggest that other options were meant.

use std::collections::BTreeSet;

use ttt_protocol::Mark;
use ttt_protocol::internal::excerpt;

use crate::arena::check::GradedPlayer;
use crate::arena::grade::{Grade, StopReason};
use crate::wording::first_few;

const MOST_NAMES: usize = 3;

pub fn suggestions(class: &[GradedPlayer]) -> Vec<String> {
    let mut suggestions = Vec::new();
    if let Some(names) = names(class, Grade::would_pass_as_a_search) {
        suggestions.push(format!(
            "Failed without a single blunder: {names}. If the homework was a search, grade it \
             with --rubric minimax."
        ));
    }
    for side in Mark::ALL {
        for passes_as_it_is in [true, false] {
            let applies = |grade: &Grade| {
                grade.only_good_side() == Some(side) && grade.passes_as(side) == passes_as_it_is
            };
            if let Some(names) = names(class, applies) {
                suggestions.push(format!(
                    "Right only as {side}: {names}. If the homework asked for no more, grade it \
                     with {}.",
                    flags_for_one_side(side, passes_as_it_is)
                ));
            }
        }
    }
    let was_cut_short = |grade: &Grade| {
        grade.unasked_earn_nothing && matches!(grade.stop_reason, StopReason::OutOfBudget)
    };
    if let Some(names) = names(class, was_cut_short) {
        suggestions.push(format!(
            "Too slow for all positions: {names}. What was not asked earns no points, so look at \
             these, or give more --budget."
        ));
    }
    let students = class.iter().filter(|graded| graded.entry.student().is_some());
    let graded = students.filter(|graded| graded.grade.has_answers());
    if graded.map(|graded| graded.grade.rubric.to_string()).collect::<BTreeSet<_>>().len() > 1 {
        suggestions.push(
            "Only some of the class answer CS50's homework, and so were graded by the rubric \
             minimax. To grade all alike, give --rubric."
                .into(),
        );
    }
    suggestions
}

/// What lets a player pass that is right as `side` alone, under its own rubric or else as a search.
pub(super) fn flags_for_one_side(side: Mark, passes_under_its_rubric: bool) -> String {
    let search = if passes_under_its_rubric { "" } else { " and --rubric minimax" };
    format!("--side {side}{search}").to_lowercase()
}

fn names(class: &[GradedPlayer], applies: impl Fn(&Grade) -> bool) -> Option<String> {
    let all: Vec<_> = class.iter().filter(|graded| applies(&graded.grade)).collect();
    let names = all.iter().map(|graded| excerpt(&graded.name, 32));
    (!all.is_empty()).then(|| first_few(names, MOST_NAMES))
}
