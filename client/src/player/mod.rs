//! A player is a task with two channels: turns in, answers out.
//!
//! It cannot tell whether a local game, the grader or a server is at the other end, so each kind
//! of player is written once and works everywhere.
//!
//! - A [`Spec`] is a PLAYER from the command line. Loading it gives the `handle`, a [`Player`].
//! - In the task a `runner` answers: a `level`, a `human`, a `program`, or a `function` in `python`
//!   or `scheme`. The last two kinds are a child `process`.
//! - `spelling` and `call` write squares and positions as the player's author would.

mod answer;
mod call;
mod error;
mod file_name;
mod function;
mod handle;
mod human;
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
pub use error::LoadError;
#[cfg(test)]
pub use error::PlayerError;
pub use handle::{LoadInfo, Player};
pub use runner::Question;
pub use spec::Spec;
pub use spelling::Spelling;
