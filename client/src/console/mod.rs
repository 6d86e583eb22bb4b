//! A terminal or a pipe, line by line.
//!
//! `output` prints, and `input` reads. `diagram` draws a board, and `prompt` asks for a move.

mod diagram;
mod input;
mod output;
pub mod prompt;

pub use diagram::{Diagram, print_result};
pub use input::read_line;
pub use output::{
    BOLD, error, ignore_closed_pipe, keep_stdout_for_json, note, print_json, print_line, warn,
};
