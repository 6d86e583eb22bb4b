//! From a scene to characters. `layout` places the `lobby`, or the `board` and the `panel`.

mod board;
mod layout;
mod lobby;
mod mark;
mod panel;
mod theme;

pub use layout::{remove_colour, scene};
