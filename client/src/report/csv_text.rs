//! Text in a CSV file.

use serde::Serialize;

use crate::escape::escape;

/// Text that stays text in a spreadsheet, and on a terminal.
#[derive(Serialize)]
pub struct CsvText(String);

impl CsvText {
    pub(super) fn into_string(self) -> String {
        self.0
    }
}

/// A spreadsheet would run text that starts like a formula, unless an apostrophe leads it. Where
/// the comma is the decimal mark, it also starts a new cell at each semicolon.
impl From<String> for CsvText {
    fn from(text: String) -> Self {
        Self(escape(&text).split(';').map(as_no_formula).collect::<Vec<_>>().join(";"))
    }
}

fn as_no_formula(cell: &str) -> String {
    let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    if start.starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.to_owned() }
}

/// All that has been written, without a final newline.
pub(super) fn finish(csv: csv::Writer<Vec<u8>>) -> anyhow::Result<String> {
    let text = String::from_utf8(csv.into_inner()?)?;
    Ok(text.trim_end_matches('\n').to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_is_a_formula_wherever_a_spreadsheet_splits_the_line() {
        for (text, written) in [
            ("=1+1", "'=1+1"),
            ("x;=1+1;", "x;'=1+1;"),
            ("x; @a;\"-1", "x;' @a;'\"-1"),
            ("x\t=1", "x\\t=1"),
            ("a-b; c", "a-b; c"),
        ] {
            assert_eq!(CsvText::from(text.to_owned()).into_string(), written);
        }
    }
}
