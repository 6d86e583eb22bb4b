//! Games without a server. Everything here returns data and prints nothing.
//!
//! - An `entry` is a player or a student. A `roster` finds the players in folders, and `names`
//!   tells them apart.
//! - `check` asks each of them all `positions`. Each answer is judged in `answered`, and summed up
//!   in a `side_record`, which knows of any `defeat`. The `grade` gives those their `points` by a
//!   `rubric`, and has its `findings` and their likely `cause`.
//! - A `playoff` is a round robin by a `schedule`, or a `knockout`. Its `pairings` play their
//!   `local_game`s, and its `entrants` are kept running as far as the computer has the `capacity`.
//!   The `playoff_results` are what has come of it, and lead to the `standings`.
//! - A `comparison` plays two players from random `openings`, and leads to their `strength`.
//! - The `settings` are what all three kinds of run take.

pub mod answered;
mod capacity;
pub mod cause;
pub mod check;
pub mod comparison;
pub mod defeat;
mod entrants;
mod entry;
pub mod findings;
pub mod grade;
pub mod knockout;
pub mod local_game;
pub mod names;
mod openings;
mod pairings;
pub mod playoff;
pub mod playoff_results;
pub mod points;
pub mod positions;
pub mod roster;
pub mod rubric;
mod schedule;
mod settings;
pub mod side_record;
pub mod standings;
pub mod strength;
#[cfg(test)]
mod test_answers;

pub use capacity::Capacity;
pub use entry::Entry;
pub use settings::RunSettings;
