//! From a scene to characters. `layout` places the `lobby`, the `standings`, or a board and the
//! `panel` with its `move_list`.
//!
//! A board is the `classic_board`, or the `ultimate_board` with each `small_board` in its
//! `ultimate_geometry`. Both draw a large `mark`, and `pointers` at a square.

mod classic_board;
mod layout;
mod lobby;
mod mark;
mod move_list;
mod panel;
mod pointers;
mod small_board;
mod standings;
mod theme;
mod ultimate_board;
mod ultimate_geometry;

pub use layout::{remove_colour, scene};
