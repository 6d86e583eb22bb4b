//! Games without a server. Everything here returns data and prints nothing.
//!
//! - A `roster` finds the players in folders, and `names` tells them apart.
//! - `check` asks each of them all `positions`. Each answer is judged in `answered`, and summed up
//!   as a `grade`, with its `findings` and their likely `cause`.
//! - A `tournament` is a `round_robin` of `local_game`s by a `schedule`, and ends in `standings`.
//!   Its `entrants` are kept running as far as the computer has the `capacity`.

pub mod answered;
mod capacity;
pub mod cause;
pub mod check;
mod entrants;
pub mod findings;
pub mod grade;
pub mod local_game;
pub mod names;
pub mod positions;
pub mod roster;
pub mod round_robin;
mod schedule;
mod settings;
pub mod standings;
#[cfg(test)]
mod test_answers;
pub mod tournament;

pub use capacity::{Capacity, inherited_limits};
pub use settings::RunSettings;
