//! The file that Canvas's gradebook imports.

use super::text_table::{Cell, TextTable};
use crate::arena::check::GradedPlayer;

/// `None` unless the class came from Canvas. Whoever was not finished is left out, since the
/// gradebook would take any number, and even a blank, for a grade.
pub fn gradebook_csv(class: &[GradedPlayer]) -> anyhow::Result<Option<String>> {
    let row = |graded: &GradedPlayer| {
        let id = graded.entry.student()?.canvas_id()?;
        let points = Cell::number(graded.grade.points());
        Some(vec![Cell::text(&graded.name), Cell::number(id), Cell::text(""), points])
    };
    let finished = class.iter().filter(|graded| !graded.grade.is_partial());
    let rows: Vec<_> = finished.filter_map(row).collect();
    if rows.is_empty() {
        return Ok(None);
    }
    TextTable::new(["Student", "ID", "Section", "Tic-tac-toe"], rows).to_csv().map(Some)
}
