//! A program in any language: an invitation a line in, a square a line out.
//!
//! `launch` starts it, and the `runner` keeps it running. `invite` puts a turn to it, and
//! `answer_line` reads what it prints. `result_line` tells it how a game has ended. `first_line` tells
//! what kind of program a file is.

mod answer_line;
mod first_line;
mod invite;
mod launch;
mod result_line;
mod runner;

pub use launch::Program;
