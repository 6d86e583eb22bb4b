//! The full screen, for playing and for watching.
//!
//! ```text
//! events ───────▶ input::Action ─┐
//!                                ├─▶ play or watch ─▶ scene::Scene ─▶ draw ─▶ terminal
//! the server's events ───────────┘
//! ```
//!
//! `events` are keys, clicks and pastes, which the `decoder` finds in the terminal's bytes.
//! `run` is the loop. `play` and `watch` do no I/O and are told the time. A scene is all that is
//! to be seen, so the terminal is written to only when it differs from the one before.
//! Both screens use `game_view` and `review`; a player also has the `square_picker`.

mod decoder;
mod draw;
mod events;
mod game_view;
mod input;
mod play;
mod review;
mod run;
mod scene;
mod square_picker;
mod terminal;
#[cfg(test)]
mod tests;
mod watch;

pub use run::{is_available, run_play, run_watch};
