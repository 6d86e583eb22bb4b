//! `cmd.exe` runs a `cmd:` player, and the user pastes commands into PowerShell.

use std::ffi::OsString;
use std::path::Path;

use anyhow::ensure;
use tokio::process::Command;

use crate::system::quote::{SINGLE_QUOTES, for_both_shells};

/// PowerShell is slow to start, and would hold the player's input back.
pub const PROGRAM: &str = "cmd";

pub const LOGIN_VARIABLES: &[&str] = &["USERNAME"];

/// Here it is left to the program to expand `*.py`.
pub fn arguments() -> Result<Vec<OsString>, String> {
    wild::args_os().map(without_stray_quote).collect()
}

/// Tab completes a folder as `'.\Lab 3\'`. Windows PowerShell passes that on so that the backslash
/// becomes a quote, and all later arguments become part of this one.
fn without_stray_quote(argument: OsString) -> Result<OsString, String> {
    match argument.to_str().and_then(|text| text.split_once('"')) {
        Some((folder, "")) if Path::new(folder).is_dir() => Ok(folder.into()),
        Some((folder, _)) if Path::new(folder).is_dir() => Err(format!(
            "the backslash at the end of {folder}\\ has run the arguments together; leave it out"
        )),
        _ => Ok(argument),
    }
}

pub fn give_line(shell: &mut Command, line: &str) {
    // `cmd` would take the slash in `./bot` for the start of an option.
    let (program, rest) = line.split_at(line.find(' ').unwrap_or(line.len()));
    let program = program.replace('/', r"\");
    // It runs none of the user's start-up commands, and takes all between the outer quotes as it is.
    shell.args(["/d", "/s", "/c"]).raw_arg(format!("\"{program}{rest}\""));
}

/// Only double quotes hold a word together. Paths are given with slashes, as on Unix.
pub fn split(line: &str) -> anyhow::Result<Vec<String>> {
    let mut is_quoted = false;
    let words = line.split(|c: char| {
        is_quoted ^= c == '"';
        c.is_whitespace() && !is_quoted
    });
    let words = words.filter(|word| !word.is_empty());
    let words = words.map(|word| word.replace('"', "").replace('\\', "/")).collect();
    ensure!(!is_quoted, "missing closing quote");
    Ok(words)
}

pub fn line_as_typed(line: &str) -> String {
    format!("cmd /c {}", quote(line))
}

/// Without the `&`, a word in quotes would be only a string.
pub fn file_as_typed(name: &str) -> String {
    let path = format!("./{name}");
    let quoted = quote(&path);
    if quoted == path { path } else { format!("& {quoted}") }
}

pub fn quote(word: &str) -> String {
    let double = |word: String, quote: char| word.replace(quote, &format!("{quote}{quote}"));
    let doubled = SINGLE_QUOTES.into_iter().fold(word.to_owned(), double);
    for_both_shells(word).unwrap_or(format!("'{doubled}'"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_double_quotes_hold_a_word_together() {
        let words = split(r#"py .\bots\ada's.py "my book's.txt""#).unwrap();
        assert_eq!(words, ["py", "./bots/ada's.py", "my book's.txt"]);
        assert!(split("py \"bot.py").is_err());
    }

    #[test]
    fn a_file_is_run_as_powershell_wants() {
        assert_eq!(file_as_typed("bot.exe"), "./bot.exe");
        assert_eq!(file_as_typed("my bot.exe"), "& './my bot.exe'");
    }
}
