//! The real `ttt-client`, run as a person or a script would run it.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking, in its helpers too")]

mod bot;
mod classes;
mod codingame;
mod compare;
mod computer;
mod confinement;
mod ending;
mod finding_functions;
mod friends;
mod full_screen;
mod grading;
mod homework;
mod languages;
mod learning;
mod line_mode;
mod local;
mod looking_on;
mod mock_server;
mod names;
mod other_servers;
mod player_arguments;
mod playoff;
mod programs;
mod pty;
mod python;
mod resident;
mod rubrics;
mod server;
mod support;
mod top_level_code;
mod tournaments;
mod ultimate_in_a_terminal;
mod ultimate_players;
