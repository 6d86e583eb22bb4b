//! A program written for CodinGame, which is told only moves, and so keeps the board itself.
//!
//! The `runner` has a process for each `game`. `lines` are what that reads and prints, and
//! `javascript` gives it the functions to do so in that language.

mod game;
mod javascript;
mod lines;
mod runner;

pub use runner::MOST_CODINGAME_GAMES;
pub(super) use runner::load;
