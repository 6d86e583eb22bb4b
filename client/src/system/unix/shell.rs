//! The shell that runs a `cmd:` player, and the one into which the user pastes commands.

use std::env;
use std::ffi::OsString;

use tokio::process::Command;

use crate::system::quote::for_both_shells;

/// It runs a `cmd:` player.
pub const PROGRAM: &str = "sh";

/// The user's login name is in the first of these that is set.
pub const LOGIN_VARIABLES: &[&str] = &["USER", "LOGNAME"];

/// The client's own arguments, as the user meant them.
#[expect(clippy::unnecessary_wraps, reason = "it can fail on Windows")]
pub fn arguments() -> Result<Vec<OsString>, String> {
    Ok(env::args_os().collect())
}

/// Has `shell`, which starts [`PROGRAM`], run `line`.
pub fn give_line(shell: &mut Command, line: &str) {
    shell.args(["-c", line]);
}

/// The words of such a line.
pub fn split(line: &str) -> anyhow::Result<Vec<String>> {
    Ok(shell_words::split(line)?)
}

/// How the user would run such a line after a `|`.
pub fn line_as_typed(line: &str) -> String {
    format!("({line})")
}

/// How the user would run the file `name` in the working folder.
pub fn file_as_typed(name: &str) -> String {
    format!("./{}", quote(name))
}

/// One word of a command that is printed to be pasted.
pub fn quote(word: &str) -> String {
    for_both_shells(word).unwrap_or_else(|| shell_words::quote(word).into_owned())
}
