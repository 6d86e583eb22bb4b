//! Results as people and programs read them.
//!
//! - Of `check`: `grade_table` for the teacher, `grade_rows` for programs, and `feedback` with its
//!   `example`s for each author. `grade_words` names their flaws and causes.
//! - Of `tournament`: `tournament_report`, and its `page`.
//! - Of a server: `lists`.
//! - `prose` writes numbers and paragraphs.
//! - `text_table` and `csv_text` lay rows out. `folder` writes files, and keeps a `report_list`.

mod csv_text;
mod example;
mod feedback;
mod folder;
pub mod grade_rows;
pub mod grade_table;
mod grade_words;
mod lists;
mod page;
mod prose;
mod report_list;
mod text_table;
mod tournament_report;

pub use feedback::Feedback;
pub use folder::Folder;
pub use lists::Listed;
pub use page::tournament_page;
pub use report_list::is_report;
pub use tournament_report::{GameRow, TournamentReport};
