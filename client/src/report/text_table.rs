//! Rows and columns, for a terminal or a spreadsheet.

use std::fmt::Display;

use comfy_table::{CellAlignment, presets};

use super::csv_text::{self, CsvText};
use crate::escape::escape;

pub enum Cell {
    /// May come from a stranger.
    Text(String),
    /// Stands on the right, and stays a number in a spreadsheet.
    Number(String),
}

pub struct TextTable {
    header: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Cell {
    pub fn text(text: impl Display) -> Self {
        Self::Text(text.to_string())
    }

    pub fn number(number: impl Display) -> Self {
        Self::Number(number.to_string())
    }
}

impl TextTable {
    pub fn new(
        header: impl IntoIterator<Item = impl Display>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let header = header.into_iter().map(|title| title.to_string()).collect();
        Self { header, rows: rows.into_iter().collect() }
    }

    /// Aligned columns, without a final newline.
    pub fn to_text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(self.header.iter().map(|title| escape(title)));
        for row in &self.rows {
            table.add_row(row.iter().map(|(Cell::Text(text) | Cell::Number(text))| escape(text)));
        }
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.rows.iter().any(|row| matches!(row.get(index), Some(Cell::Number(_)))) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt()
    }

    /// CSV with a header, without a final newline.
    pub fn to_csv(&self) -> anyhow::Result<String> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(&self.header)?;
        for row in &self.rows {
            csv.write_record(row.iter().map(|cell| match cell {
                Cell::Text(text) => CsvText::from(text.clone()).into_string(),
                Cell::Number(number) => number.clone(),
            }))?;
        }
        csv_text::finish(csv)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> TextTable {
        let row = |name, number| vec![Cell::text(name), Cell::number(number)];
        TextTable::new(["name", "score"], [row("=1+1", -5), row("李雷,\x1b", 100)])
    }

    #[test]
    fn text_is_no_formula_and_numbers_stay_numbers() {
        assert_eq!(table().to_csv().unwrap(), "name,score\n'=1+1,-5\n\"李雷,\\u{1b}\",100");
    }

    #[test]
    fn columns_line_up_by_display_width() {
        assert_eq!(
            table().to_text(),
            "name         score\n=1+1            -5\n李雷,\\u{1b}    100"
        );
    }
}
