//! A player's screen. `state` takes keys and events, and `view` says what is to be seen.
//!
//! The game itself is the session's. The screen holds only what a person has typed or chosen.

mod score;
mod state;
mod view;

pub use state::PlayScreen;
