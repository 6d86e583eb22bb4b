//! The table in a player's feedback: each requirement as X and as O, and its points.

use std::time::Duration;

use humantime::format_duration;

use super::grade_words;
use super::text_table::{Cell, TextTable};
use crate::arena::grade::Grade;
use crate::arena::rubric::Criterion;
use crate::arena::side_record::SideRecord;
use crate::player::Call;

pub(super) fn requirements(grade: &Grade, call: &Call, move_time: Duration) -> String {
    let side_title = |side: &SideRecord| match call.side(side.me) {
        Some(me) => format!("As {} (me = {me})", side.me),
        None => format!("As {}", side.me),
    };
    let mut header = vec!["Requirement".to_owned()];
    header.extend(grade.sides.iter().map(side_title));
    header.push("Points".into());

    let row = |title: &str, result: &dyn Fn(&SideRecord) -> String, points: String| {
        let mut cells = vec![Cell::text(title)];
        cells.extend(grade.sides.iter().map(|side| Cell::text(result(side))));
        cells.push(Cell::text(points));
        cells
    };
    let mut rows = Vec::new();
    for criterion in Criterion::ALL.into_iter().filter(|&it| grade.rubric.requires(it)) {
        let title = grade_words::requirement(criterion);
        let points = points(grade, criterion);
        if criterion == Criterion::Valid {
            let in_time = format!("Answers within {}", format_duration(move_time));
            rows.push(row(title, &|side| grade_words::how_often_met(side.valid), points));
            rows.push(row(
                &in_time,
                &|side| grade_words::how_often_met(side.in_time),
                String::new(),
            ));
        } else {
            rows.push(row(title, &|side| grade_words::result(side, criterion), points));
        }
    }
    TextTable::new(header, rows).to_text()
}

fn points(grade: &Grade, criterion: Criterion) -> String {
    match grade.rubric.criteria().into_iter().find(|(own, _)| *own == criterion) {
        Some((_, most)) => format!("{} of {most}", grade.points_for(criterion, most)),
        None => String::new(),
    }
}
