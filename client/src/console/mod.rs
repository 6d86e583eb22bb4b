//! A terminal or a pipe, line by line.

mod diagram;
mod input;
mod output;
pub mod prompt;

pub use diagram::{Diagram, print_result};
pub use input::read_line;
pub use output::{
    BOLD, error, ignore_closed_pipe, keep_stdout_for_json, note, print_json, print_line, warn,
};
