//! Results as people and programs read them.

mod table;

pub use table::{Cell, Format, Table};
