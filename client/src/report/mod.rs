//! Results as people and programs read them.

mod feedback;
mod folder;
pub mod grades;
mod lists;
mod page;
mod playoff;
mod table;
mod words;

pub use feedback::Feedback;
pub use folder::{Folder, is_report};
pub use lists::Listed;
pub use playoff::{GameRow, Playoff};
pub use table::{Cell, Format, Table};
