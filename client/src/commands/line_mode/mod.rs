//! `--human`, line by line: for pipes, scripts and screen readers.
//!
//! `line_mode` asks and answers, and `notes` has the longer things that it tells on stderr.

mod line_mode;
mod notes;

pub use line_mode::LineMode;
