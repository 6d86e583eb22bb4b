//! A program in any language: an invitation a line in, a square a line out.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use tokio::process::Command;
use ttt_protocol::internal::encode;
use ttt_protocol::wire::{GameId, Invitation, Kind, ServerMessage};

use super::answer::{Answer, Fault, Shape};
use super::call::Call;
use super::error::{ComputerError, LoadError, PlayerError};
use super::file_name::file_name;
use super::handle::{LoadInfo, Player};
use super::process::{Child, Process, time_limit};
use super::reply::Reply;
use super::runner::{Question, Runner};
use super::spelling::Spelling;
use super::warm_up::warm_up;

/// No real game has this number.
const WARM_UP_GAME: GameId = GameId(0);

const TIME_OUT_HINT: &str =
    "; does it print a line such as C3 or [0,2], with its newline, and flush it?";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    Python(PathBuf),
    JavaScript(PathBuf),
    Executable(PathBuf),
    Shell(String),
}

struct ProgramRunner {
    program: Program,
    process: Process,
    /// An invitation must name a game. So each position outside a game is given one of its own,
    /// which also suits programs that remember things by game.
    positions_outside_games: u64,
}

impl Program {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Python(file) | Self::JavaScript(file) | Self::Executable(file) => Some(file),
            Self::Shell(_) => None,
        }
    }

    pub(super) async fn load(self, name: String) -> Result<Player, LoadError> {
        let process = self.launch().await?;
        let info = LoadInfo { call: Call::Program(self.as_typed()), ..LoadInfo::default() };
        let runner = ProgramRunner { program: self, process, positions_outside_games: 0 };
        Ok(Player::spawn(name, Kind::Bot, info, runner))
    }

    /// Starts the program, and waits until it has answered the warm-up.
    async fn launch(&self) -> Result<Process, LoadError> {
        let command = self.command();
        let executable = command.as_std().get_program().display().to_string();
        let child = Child::spawn(command).map_err(|cause| self.cannot_run(executable, cause))?;
        let mut process = Process::new(child);

        let answer = invite(&mut process, WARM_UP_GAME, warm_up()).await;
        let why = match answer.choice {
            Err(Fault::Crashed(how)) if answer.output.trim().contains('\n') => {
                format!("{how}\n{}", answer.output.trim_end())
            }
            Err(Fault::Crashed(how)) if matches!(self, Self::Python(_)) => {
                format!("{how} (a function is given as FILE.py:function)")
            }
            Err(Fault::Crashed(how) | Fault::TimedOut(how)) => how,
            // A wrong answer is better reported with all its positions.
            _ => return Ok(process),
        };
        Err(PlayerError::FailedWarmUp(why).into())
    }

    fn cannot_run(&self, executable: String, cause: io::Error) -> LoadError {
        match self {
            Self::Executable(_) => PlayerError::NotExecutable { file: executable, cause }.into(),
            _ => ComputerError::NoInterpreter { name: executable, cause }.into(),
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
        let name = self.file().map(file_name).unwrap_or_default();
        let name = shell_words::quote(&name);
        match self {
            Self::Python(_) => format!("python3 {name}"),
            Self::JavaScript(_) => format!("node {name}"),
            Self::Executable(_) => format!("./{name}"),
            Self::Shell(line) => format!("({line})"),
        }
    }
}

impl Runner for ProgramRunner {
    async fn answer(&mut self, question: Question) -> Answer {
        let game = if let Some(game) = question.game {
            game
        } else {
            self.positions_outside_games += 1;
            GameId(self.positions_outside_games)
        };
        invite(&mut self.process, game, question).await
    }

    async fn recover(&mut self) {
        if !self.process.is_running() {
            self.process = self.program.launch().await.unwrap_or_else(Process::not_restarted);
        }
    }
}

async fn invite(process: &mut Process, game: GameId, question: Question) -> Answer {
    let invitation = invitation(game, question);
    let mut request = Vec::with_capacity(128);
    encode(&ServerMessage::Invitation(invitation), &mut request);
    let read = |line: &str| read_answer_line(line, invitation);
    process.timed_exchange(&request, time_limit(question), read, TIME_OUT_HINT).await
}

fn invitation(game: GameId, question: Question) -> Invitation {
    let time_left = time_limit(question).saturating_sub(question.waited);
    Invitation::new(game, question.turn.board, time_left).expect("a move is due in a turn")
}

/// The reply that `line` is, unless it is debug output.
fn read_answer_line(line: &str, invitation: Invitation) -> Option<Reply> {
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.starts_with('{') { read_move_message(line, invitation) } else { Reply::from_text(line) }
}

/// A `move` for another game or ply answers some other invitation.
fn read_move_message(line: &str, invitation: Invitation) -> Option<Reply> {
    let message: Value = serde_json::from_str(line).ok()?;
    let fits = |field, own: u64| message[field].as_u64().is_none_or(|given| given == own);
    let is_ours = fits("game", invitation.game.0) && fits("ply", invitation.ply.into());
    if message["type"] != "move" || !is_ours {
        return None;
    }
    let square = &message["square"];
    let text = square.to_string();
    Reply::from_text(&text)
        .or_else(|| Some(Reply::non_square(&text, shape_of(square), Spelling::Name)))
}

fn shape_of(value: &Value) -> Shape {
    let is_board =
        <[[u8; 3]; 3]>::deserialize(value).is_ok() || <[u8; 9]>::deserialize(value).is_ok();
    if is_board { Shape::Board } else { Shape::Other }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Option<Result<String, Fault>> {
        let reply = read_answer_line(line, invitation(WARM_UP_GAME, warm_up()))?;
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
