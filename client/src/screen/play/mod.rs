//! A player's screen. `state` takes keys and events, and `view` says what is to be seen,
//! with `waiting` for the time before a game, and `tournament` for an entrant's. `keys` has those
//! that depend on the variant.
//!
//! The game itself is the session's. The screen holds what a person has typed or chosen, the last
//! result, and a `score` of its own where the server keeps none.

mod keys;
mod score;
mod state;
mod tournament;
mod view;
mod waiting;

pub use state::PlayScreen;
