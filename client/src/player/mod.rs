//! A player is a task: turns go in by a channel, and each answer comes out by another.
//!
//! A local game, the grader and a server all ask it in the same way, so each kind of player is
//! written once and works everywhere.
//!
//! - An `argument` is a PLAYER as it is typed. In a variant it means a `spec`, perhaps with a name
//!   (`named_spec`). To `load` that with some `options` gives a `handle`, or an `error`. Either has a
//!   `confidence` that the file was meant as a player.
//! - In the task a `runner` gives each `answer`: a `level`, a `human`, a bot for `codingame`, a
//!   `program`, or a `function` in `python` or `scheme`. A `python_file` may be either.
//! - All but a level and a human are a child `process`, whose `reply` is read. It is often an
//!   `interpreter`, and it may start with a `warm_up`.
//! - It runs in a `workspace`, which may be a `private_copy` of its `own_files`.
//! - `text` reads a file, `blocking` keeps that off this thread, and `language` knows what it is in.
//! - `spelling`, `call`, `python_call` and `file_name` write things as the player's author would.

mod answer;
mod argument;
mod blocking;
mod call;
mod codingame;
mod confidence;
mod error;
mod file_name;
mod function;
mod handle;
mod human;
mod interpreter;
mod language;
mod level;
mod load;
mod named_spec;
mod options;
mod own_files;
mod private_copy;
mod process;
mod program;
mod python;
mod python_call;
mod python_file;
#[cfg(test)]
pub mod recording;
mod reply;
mod runner;
mod scheme;
mod spec;
mod spelling;
pub mod text;
mod warm_up;
mod workspace;

#[cfg(test)]
pub use answer::NonSquare;
pub use answer::{Answer, Fault, Shape};
pub use argument::PlayerArgument;
pub use blocking::on_another_thread;
pub use call::Call;
pub use codingame::MOST_CODINGAME_GAMES;
pub use confidence::Confidence;
pub use error::{ComputerError, LoadError, PlayerError};
pub use handle::{LoadInfo, Player, SEARCH_MOVE_TIME};
pub use interpreter::Interpreter;
pub use language::is_scheme;
pub use named_spec::NamedSpec;
pub use options::LoadOptions;
pub use private_copy::PrivateCopy;
pub use python::{Adapter, ProgramSigns, imported_neighbours};
pub use runner::{GameEnd, Question, Readiness};
pub use spec::Spec;
pub use spelling::Spelling;
pub use workspace::Workspace;
