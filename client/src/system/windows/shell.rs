//! `cmd.exe` runs a `cmd:` player, and the user pastes commands into PowerShell.

use shell_words::ParseError;
use tokio::process::Command;

use crate::system::quote::{SINGLE_QUOTES, quote};

/// PowerShell is slow to start, and would hold the player's input back.
pub const PROGRAM: &str = "cmd";

pub const LOGIN_VARIABLES: &[&str] = &["USERNAME"];

pub fn give_line(shell: &mut Command, line: &str) {
    // It runs none of the user's start-up commands, and takes all between the outer quotes as it is.
    shell.args(["/d", "/s", "/c"]).raw_arg(format!("\"{line}\""));
}

/// A backslash is part of a path, and a single quote is text.
pub fn split(line: &str) -> Result<Vec<String>, ParseError> {
    const STAND_IN: &str = "\0";
    let words = shell_words::split(&line.replace('\\', "/").replace('\'', STAND_IN))?;
    Ok(words.iter().map(|word| word.replace(STAND_IN, "'")).collect())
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

pub(in crate::system) fn in_single_quotes(word: &str) -> String {
    let double = |word: String, quote: char| word.replace(quote, &format!("{quote}{quote}"));
    format!("'{}'", SINGLE_QUOTES.into_iter().fold(word.to_owned(), double))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_split_as_cmd_would() {
        let words = split(r#"py .\bots\ada's.py "my book's.txt""#).unwrap();
        assert_eq!(words, ["py", "./bots/ada's.py", "my book's.txt"]);
    }

    #[test]
    fn a_file_is_run_as_powershell_wants() {
        assert_eq!(file_as_typed("bot.exe"), "./bot.exe");
        assert_eq!(file_as_typed("my bot.exe"), "& './my bot.exe'");
    }
}
