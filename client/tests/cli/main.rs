//! The real `ttt-client`, run as a person or a script would run it.
//!
//! Many tests write their programs for `sh`, send signals or use a pseudo-terminal, and so are for
//! Unix. `systems` has the same kinds of fault for every system, and `../wine` the rest for Windows.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking, in its helpers too")]
#![cfg_attr(windows, allow(dead_code, unused_imports, reason = "some tests are for Unix"))]

mod bot;
mod classes;
mod codingame;
mod compare;
mod computer;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(unix)]
mod ending;
mod finding_functions;
mod friends;
#[cfg(unix)]
mod full_screen;
mod grading;
mod homework;
mod languages;
#[cfg(unix)]
mod learning;
mod line_mode;
mod local;
mod looking_on;
mod mock_server;
mod names;
mod other_servers;
mod player_arguments;
mod playoff;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod pty;
mod python;
#[cfg(unix)]
mod resident;
mod rubrics;
mod server;
mod support;
mod systems;
mod top_level_code;
mod tournaments;
mod tree_watcher;
mod ultimate_in_a_terminal;
mod ultimate_players;
#[cfg(windows)]
mod windows;
