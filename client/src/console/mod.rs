//! Lines in and out. Results go to stdout; progress, warnings and errors to stderr.
//!
//! Styles are dropped where the stream is no terminal, and under `NO_COLOR`.

mod board;
mod input;
pub mod prompt;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use ttt_protocol::internal::is_unsafe;
use ttt_protocol::wire::{GameOver, Profile};

pub use board::Diagram;
pub use input::read_line;

pub const BOLD: Style = Style::new().bold();

static STDOUT_IS_JSON: AtomicBool = AtomicBool::new(false);

/// From now on, what is [said](say) goes to stderr.
pub fn keep_stdout_for_json() {
    STDOUT_IS_JSON.store(true, Ordering::Relaxed);
}

/// Prints a result. Unlike `println!`, it does not panic when the reader has gone.
pub fn say(line: impl Display) -> io::Result<()> {
    show(&format!("{line}\n"))
}

fn show(text: &str) -> io::Result<()> {
    if STDOUT_IS_JSON.load(Ordering::Relaxed) {
        return anstream::stderr().write_all(text.as_bytes());
    }
    let mut out = anstream::stdout();
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// Prints one line of JSON as a result.
pub fn say_json(value: &impl Serialize) -> io::Result<()> {
    io::stdout().write_all((inert_json(value)? + "\n").as_bytes())
}

/// A closed pipe is no failure: whoever read the output, such as `head`, has all that it wants.
pub fn unless_unread<T: Default>(printed: anyhow::Result<T>) -> anyhow::Result<T> {
    printed.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => Ok(T::default()),
        _ => Err(error),
    })
}

/// Prints the final board and who won.
pub fn show_result(result: &GameOver) -> io::Result<()> {
    say(format_args!("\n{}\n{BOLD}{}.{BOLD:#}", Diagram::after(result.moves), result.ending()))
}

/// Tells of progress.
pub fn note(line: impl Display) {
    // With stderr gone there is nobody left to tell.
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn warn(line: impl Display) {
    labelled("warning", AnsiColor::Yellow, &line);
}

pub fn fail(line: impl Display) {
    labelled("error", AnsiColor::Red, &line);
}

fn labelled(label: &str, color: AnsiColor, text: &dyn Display) {
    let style = color.on_default().bold();
    note(format_args!("{style}{label}:{style:#} {}", inert_lines(&text.to_string())));
}

/// A stranger's text on one line, with whatever could steer a terminal written as an escape.
pub fn inert(text: &str) -> String {
    ttt_protocol::internal::excerpt(text, usize::MAX)
}

/// As [`inert`], but it keeps line breaks and tabs.
pub fn inert_lines(text: &str) -> String {
    let mut shown = String::new();
    for c in text.replace("\r\n", "\n").chars() {
        if is_unsafe(c) && !matches!(c, '\n' | '\t') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// One line of JSON that can be shown on a terminal. It reads back as the same value.
pub fn inert_json(value: &impl Serialize) -> serde_json::Result<String> {
    let mut shown = String::new();
    for c in serde_json::to_string(value)?.chars() {
        if is_unsafe(c) {
            shown.extend(format!("\\u{:04x}", u32::from(c)).chars());
        } else {
            shown.push(c);
        }
    }
    Ok(shown)
}

/// Whole points, with `?` while the rating is provisional.
pub fn rating(points: i32, provisional: bool) -> String {
    format!("{points}{}", if provisional { "?" } else { "" })
}

/// A player's name and rating, fit for a terminal: `ada (1662?)`.
pub fn label(player: &Profile) -> String {
    let name = inert(&player.name);
    match player.rating {
        Some(points) => format!("{name} ({})", rating(points, player.provisional == Some(true))),
        None => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strangers_text_cannot_steer_the_terminal() {
        assert_eq!(inert("a\x1b[2J\n\u{202e}é"), r"a\u{1b}[2J\n\u{202e}é");
        assert_eq!(inert_lines("a\r\n\tb\r\x07"), "a\n\tb\\r\\u{7}");
        assert_eq!(inert_json(&"\x7f\u{9b}\u{202e}é").unwrap(), r#""\u007f\u009b\u202eé""#);
    }
}
