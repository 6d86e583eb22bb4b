//! A player is a task: turns go in by a channel, and each answer comes out by another.
//!
//! A local game, the grader and a server all ask it in the same way, so each kind of player is
//! written once and works everywhere.
//!
//! - A `spec` is a PLAYER from the command line. Loading it gives a `handle`, or an `error`.
//! - In the task a `runner` gives each `answer`: a `level`, a `human`, a `program`, or a `function`
//!   in `python` or `scheme`.
//! - The last two kinds are a child `process`, whose `reply` is read. It is often an
//!   `interpreter`, and it starts with a `warm_up`.
//! - `spelling`, `call` and `file_name` write things as the player's author would.

mod answer;
mod call;
mod error;
mod file_name;
mod function;
mod handle;
mod human;
mod interpreter;
mod level;
mod process;
mod program;
mod python;
#[cfg(test)]
pub mod recording;
mod reply;
mod runner;
mod scheme;
mod spec;
mod spelling;
mod warm_up;

#[cfg(test)]
pub use answer::NonSquare;
pub use answer::{Answer, Fault, Shape};
pub use call::Call;
pub use error::{ComputerError, LoadError, PlayerError};
pub use handle::{LoadInfo, Player};
pub use runner::{Question, Readiness};
pub use spec::Spec;
pub use spelling::Spelling;
