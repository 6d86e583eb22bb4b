//! A player's screen. `state` takes keys and events, and `view` says what is to be seen.
//!
//! The game itself is the session's. The screen holds what a person has typed or chosen, and the
//! `score` and result that it shows.

mod score;
mod state;
mod view;

pub use state::PlayScreen;
