//! The types that `unix` and `windows` both use.

use std::fmt;

use crossterm::event::Event;

/// The kinds of file that some system runs by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramFormat {
    Linux,
    MacOs,
    /// An `.exe` or a batch file.
    Windows,
    /// It begins with `#!`.
    UnixScript,
}

impl fmt::Display for ProgramFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Linux => "a program for Linux",
            Self::MacOs => "a program for macOS",
            Self::Windows => "a program for Windows",
            Self::UnixScript => "a script for Linux or macOS",
        })
    }
}

/// What a child process prints to.
#[derive(Clone, Copy)]
pub enum StdoutKind {
    Pipe,
    /// It is for a program that may not flush its lines. Windows gives it a pipe all the same.
    Terminal,
}

/// What has come from the user's terminal.
pub enum TerminalInput {
    Bytes(Vec<u8>),
    #[cfg_attr(unix, expect(dead_code, reason = "a Unix terminal sends only bytes"))]
    Event(Event),
    /// Nothing has come in the time that was given.
    Pause,
}

/// Why the full screen must be drawn again.
pub enum TerminalChange {
    Resized,
    /// The process was stopped, and a shell has used the terminal meanwhile.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no Ctrl-Z"))]
    Continued,
}
