//! Printing. Results go to stdout; progress, warnings and errors to stderr.
//!
//! Styles are dropped where the stream is no terminal, and under `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::escape::{escape_lines, to_safe_json};
use crate::system::streams::{write_to_stderr, write_to_stdout};

pub const BOLD: Style = Style::new().bold();

static STDOUT_IS_JSON: AtomicBool = AtomicBool::new(false);

/// From now on, what [`print_line`] prints goes to stderr.
pub fn keep_stdout_for_json() {
    STDOUT_IS_JSON.store(true, Ordering::Relaxed);
}

/// Prints a result. Unlike `println!`, it does not panic when the reader has gone.
pub fn print_line(line: impl Display) -> io::Result<()> {
    print(&format!("{line}\n"))
}

/// Prints a result that need not end its line.
pub(super) fn print(text: &str) -> io::Result<()> {
    if STDOUT_IS_JSON.load(Ordering::Relaxed) {
        return print_to_stderr(text);
    }
    write_to_stdout(&styled(text, AutoStream::choice(&io::stdout()))?)
}

fn print_to_stderr(text: &str) -> io::Result<()> {
    write_to_stderr(&styled(text, AutoStream::choice(&io::stderr()))?)
}

/// The text with its styles, or without them.
fn styled(text: &str, choice: ColorChoice) -> io::Result<Vec<u8>> {
    let mut bytes = AutoStream::new(Vec::new(), choice);
    bytes.write_all(text.as_bytes())?;
    Ok(bytes.into_inner())
}

/// Prints one line of JSON as a result.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    write_to_stdout((to_safe_json(value)? + "\n").as_bytes())
}

/// A closed pipe is no failure: whoever read the output, such as `head`, has all that it wants.
pub fn ignore_closed_pipe<T: Default>(printed: anyhow::Result<T>) -> anyhow::Result<T> {
    printed.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => Ok(T::default()),
        _ => Err(error),
    })
}

/// Tells of progress.
pub fn note(line: impl Display) {
    // With stderr gone there is nobody left to tell.
    let _ = print_to_stderr(&format!("{line}\n"));
}

pub fn warn(line: impl Display) {
    labelled("warning", AnsiColor::Yellow, &line);
}

pub fn error(line: impl Display) {
    labelled("error", AnsiColor::Red, &line);
}

fn labelled(label: &str, color: AnsiColor, text: &dyn Display) {
    let style = color.on_default().bold();
    note(format_args!("{style}{label}:{style:#} {}", escape_lines(&text.to_string())));
}
