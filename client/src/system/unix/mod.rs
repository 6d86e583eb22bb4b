//! Linux and macOS.

pub mod files;
pub mod group;
pub mod limits;
pub mod pipes;
pub mod programs;
mod pseudo_terminal;
pub mod shell;
pub mod signals;
pub mod streams;
pub mod terminal;
mod watchdog;
