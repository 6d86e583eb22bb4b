//! A program in any language: an invitation a line in, a square a line out.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use serde_json::Value;
use tokio::process::Command;
use ttt_protocol::Board;
use ttt_protocol::internal::encode;
use ttt_protocol::wire::{GameId, Invitation, ServerMessage};

use super::process::{self, Child, Launched, Reply, Runner};
use super::{Call, Fault, Profile, Spelling};

/// The time for starting up and answering one position.
pub const WARM_UP: Duration = Duration::from_secs(15);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    Python(PathBuf),
    JavaScript(PathBuf),
    Executable(PathBuf),
    Shell(String),
}

impl Program {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Python(file) | Self::JavaScript(file) | Self::Executable(file) => Some(file),
            Self::Shell(_) => None,
        }
    }

    fn command(&self) -> Command {
        // A leading ./ keeps a file from being taken for an option, or looked for on PATH.
        let here = |file: &Path| Path::new(".").join(file).components().collect::<PathBuf>().into();
        let (program, arguments): (OsString, Vec<OsString>) = match self {
            Self::Python(file) => ("python3".into(), vec!["-uB".into(), here(file)]),
            Self::JavaScript(file) => ("node".into(), vec![here(file)]),
            Self::Executable(file) => (here(file), vec![]),
            Self::Shell(line) => ("sh".into(), vec!["-c".into(), line.into()]),
        };
        let mut command = Command::new(program);
        command.args(arguments);
        command
    }

    /// The command as its author would type it, in the file's own folder.
    fn as_typed(&self) -> String {
        let name = self.file().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let name = shell_words::quote(&name);
        match self {
            Self::Python(_) => format!("python3 {name}"),
            Self::JavaScript(_) => format!("node {name}"),
            Self::Executable(_) => format!("./{name}"),
            Self::Shell(line) => format!("({line})"),
        }
    }
}

impl Runner for Program {
    const IF_LATE: &str =
        "; does it print a line such as C3 or [0,2], with its newline, and flush it?";

    async fn launch(&self, _seed: u64) -> anyhow::Result<Launched> {
        let mut command = self.command();
        let mut child = Child::spawn(&mut command).with_context(|| {
            let remedy = match self {
                Self::Executable(_) => "is it executable (chmod +x), and its #! line right?",
                _ => "is it installed, and on PATH?",
            };
            format!("cannot run {} ({remedy})", command.as_std().get_program().display())
        })?;
        let reply = process::ask::<Self>(&mut child, warm_up()?, WARM_UP).await;
        match reply.choice {
            Err(Fault::Crashed(how)) if reply.printed.trim().contains('\n') => {
                bail!("{how}\n{}", reply.printed.trim_end())
            }
            Err(Fault::Crashed(how)) if matches!(self, Self::Python(_)) => {
                bail!("{how} (a function is given as FILE.py:function)")
            }
            Err(fault @ (Fault::Crashed(_) | Fault::TimedOut(_))) => bail!("{fault}"),
            _ => {}
        }
        let profile = Profile { call: Call::Program(self.as_typed()), ..Profile::default() };
        Ok(Launched { child, name: None, profile })
    }

    fn request(invitation: Invitation) -> Vec<u8> {
        let mut line = Vec::with_capacity(128);
        encode(&ServerMessage::Invitation(invitation), &mut line);
        line
    }

    fn reply(line: &str, invitation: Invitation) -> Option<Reply> {
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.starts_with('{') { move_message(line, invitation) } else { square(line) }
    }
}

/// A position with a single empty square, which takes no thought. No real game has number 0.
pub fn warm_up() -> anyhow::Result<Invitation> {
    let board = Board::try_from([[1, 2, 1], [1, 2, 2], [2, 1, 0]])?;
    Invitation::new(GameId(0), board, WARM_UP).context("the warm-up game is over")
}

/// Reads text that has the shape of a square, whether or not it is on the board.
pub fn square(text: &str) -> Option<Reply> {
    // Most of a flood of debug output is turned away here.
    if !(2..=48).contains(&text.len()) {
        return None;
    }
    if let Some((pair, spelling)) = pair(text) {
        return Some(Reply::pair(pair, spelling));
    }
    let name = text.trim_matches('"');
    if let Ok(square) = name.parse() {
        return Some(Reply::new(Ok(square), Spelling::Name));
    }
    let number = name.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    (number.len() <= 2 && number.parse::<i8>().is_ok()).then(|| Reply::other(name, Spelling::Name))
}

fn pair(text: &str) -> Option<([i64; 2], Spelling)> {
    let between = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let (inside, spelling) = match (between('[', ']'), between('(', ')')) {
        (Some(inside), _) => (inside, Spelling::Array),
        (_, Some(inside)) if inside.contains(',') => (inside, Spelling::Tuple),
        (_, Some(inside)) => (inside, Spelling::List),
        _ => (text, Spelling::Bare),
    };
    let (row, col) = inside.split_once(',').or_else(|| inside.trim().split_once([' ', '\t']))?;
    Some(([row.trim().parse().ok()?, col.trim().parse().ok()?], spelling))
}

/// A `move` for another game or ply answers some other invitation.
fn move_message(line: &str, invitation: Invitation) -> Option<Reply> {
    let message: Value = serde_json::from_str(line).ok()?;
    let fits = |field, own: u64| message[field].as_u64().is_none_or(|given| given == own);
    let ours = fits("game", invitation.game.0) && fits("ply", invitation.ply.into());
    (message["type"] == "move" && ours).then(|| {
        let given = message["square"].to_string();
        square(&given).unwrap_or_else(|| Reply::other(&given, Spelling::Name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Option<Result<String, Fault>> {
        let reply = Program::reply(line, warm_up().unwrap())?;
        Some(reply.choice.map(|square| square.to_string()))
    }

    #[test]
    fn every_form_of_answer_is_read() {
        let messages = [
            r#"{"type":"move","game":0,"square":"C3","ply":8}"#,
            r#"{"square": [0, 2], "type": "move"}"#,
        ];
        let plain = [
            "C3\r\n",
            "\u{feff}c3",
            "\"C3\"",
            "[0,2]",
            "[ 0, 2 ]",
            "0  2",
            "0,2",
            "(0, 2)",
            "(0 2)",
        ];
        for line in plain.into_iter().chain(messages) {
            assert_eq!(read(line), Some(Ok("C3".into())), "{line}");
        }
    }

    #[test]
    fn the_shape_of_a_square_is_an_answer_even_off_the_board() {
        for line in ["D4", "a0", "[9,9]", "-1 0", "(256, 0)", r#"{"type":"move","square":4}"#] {
            assert!(matches!(read(line), Some(Err(Fault::NotASquare(_)))), "{line}");
        }
    }

    #[test]
    fn all_else_is_debug_output() {
        let messages = [r#"{"depth":3}"#, r#"{"type":"move","game":9,"square":"C3"}"#, "{"];
        for line in ["", "thinking", "42", "0 1 2", "[0, 1, 2]", "try C3", "0.5 2"]
            .into_iter()
            .chain(messages)
        {
            assert_eq!(read(line), None, "{line}");
        }
    }
}
