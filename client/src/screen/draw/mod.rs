//! From a scene to characters. `layout` places the `lobby`, the `standings`, or the `board`
//! and the `panel`.

mod board;
mod layout;
mod lobby;
mod mark;
mod panel;
mod standings;
mod theme;

pub use layout::{remove_colour, scene};
