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

/// A spreadsheet would run text that starts like a formula, unless an apostrophe leads it.
impl From<String> for CsvText {
    fn from(text: String) -> Self {
        let text = escape(&text);
        let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
        Self(if is_formula { format!("'{text}") } else { text })
    }
}

/// All that has been written, without a final newline.
pub(super) fn finish(csv: csv::Writer<Vec<u8>>) -> anyhow::Result<String> {
    let text = String::from_utf8(csv.into_inner()?)?;
    Ok(text.trim_end_matches('\n').to_owned())
}
