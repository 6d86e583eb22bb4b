//! The real `ttt-client`, run as a person or a script would run it.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking, in its helpers too")]

mod bot;
mod computer;
mod ending;
mod full_screen;
mod grading;
mod languages;
mod line_mode;
mod local;
mod looking_on;
mod names;
mod playoff;
mod programs;
mod pty;
mod python;
mod resident;
mod server;
mod support;
