//! Results as people and programs read them.
//!
//! - Of `check`: `grade_table` and `suggestions` for the teacher, `grade_rows` for programs, and
//!   what `canvas` and `gradescope` take. Each author gets `feedback`, with its `requirements`,
//!   `example`s and a `lost_game`. `grade_words` names their flaws and causes.
//! - Of `tournament`: `playoff_report`, and its `page`. Of `compare`: `comparison_report`.
//! - Of any local games: a `game_row` each, and their `forfeits`.
//! - Of a server: `lists`.
//! - `prose` writes numbers and paragraphs.
//! - `text_table` and `csv_text` lay rows out. `folder` writes files, and keeps a `report_list`.

mod canvas;
mod comparison_report;
mod csv_text;
mod example;
mod feedback;
mod folder;
mod forfeits;
mod game_row;
pub mod grade_rows;
pub mod grade_table;
mod grade_words;
mod gradescope;
mod lists;
mod lost_game;
mod page;
mod playoff_report;
mod prose;
mod report_list;
mod requirements;
mod suggestions;
mod text_table;

pub use canvas::gradebook_csv;
pub use comparison_report::ComparisonReport;
pub use feedback::Feedback;
pub use folder::Folder;
pub use game_row::GameRow;
pub use gradescope::GradescopeResults;
pub use lists::Listed;
pub use page::playoff_page;
pub use playoff_report::PlayoffReport;
pub use report_list::{holds_only_reports, is_report};
pub use suggestions::suggestions;
