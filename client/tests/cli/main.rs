//! The real `ttt-client`, run as a person or a script would run it.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking, in its helpers too")]

mod bot;
mod computer;
mod ending;
mod friends;
mod full_screen;
mod grading;
mod languages;
mod line_mode;
mod local;
mod looking_on;
mod mock_server;
mod names;
mod other_servers;
mod playoff;
mod programs;
mod pty;
mod python;
mod resident;
mod server;
mod support;
