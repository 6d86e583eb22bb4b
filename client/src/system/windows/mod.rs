//! Windows. `unix` says what each item is for, and the comments here what Windows does otherwise.

pub mod files;
pub mod group;
pub mod limits;
pub mod pipes;
pub mod programs;
pub mod shell;
pub mod signals;
pub mod streams;
pub mod terminal;
