//! Results as people and programs read them.
//!
//! - Of `check`: `grade_table` for the teacher, `grade_rows` for programs, and `feedback` with its
//!   `example`s for each author. `grade_words` and `words` hold their wording.
//! - Of `tournament`: `playoff`, and its `page`.
//! - Of a server: `lists`.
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
mod playoff;
mod report_list;
mod text_table;
mod words;

pub use feedback::Feedback;
pub use folder::Folder;
pub use lists::Listed;
pub use page::playoff_page;
pub use playoff::{GameRow, Playoff};
pub use report_list::is_report;
