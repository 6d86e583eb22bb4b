//! Starts a program, and waits until it has answered the warm-up.

use std::fmt;
use std::path::{Path, PathBuf};

use ttt_protocol::wire::{GameId, Variant};

use super::first_line::FirstLine;
use super::invite::{Silence, invite};
use crate::player::answer::Fault;
use crate::player::error::{ComputerError, LoadError, PlayerError};
use crate::player::file_name::file_name;
use crate::player::interpreter::Interpreter;
use crate::player::process::{Child, Process};
use crate::player::warm_up::warm_up;
use crate::player::workspace::Workspace;
use crate::player::{python, text};
use crate::system::{ProgramFormat, StdoutKind, programs, shell};

/// No real game has this number.
const WARM_UP_GAME: GameId = GameId(0);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    Python(PathBuf),
    JavaScript(PathBuf),
    Executable(PathBuf),
    Shell(String),
}

impl Program {
    /// The program that `file` is by its first bytes or its name, if it is one.
    pub(in crate::player) fn from_content(file: &Path) -> Option<Self> {
        let first_line = FirstLine::of(file);
        if first_line.names_python() {
            return Some(Self::Python(file.to_owned()));
        }
        // A Java class does not run by itself, but it is no Scheme either.
        let is_program = format_of(file).is_some() || first_line.starts_a_java_class();
        is_program.then(|| Self::Executable(file.to_owned()))
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Python(file) | Self::JavaScript(file) | Self::Executable(file) => Some(file),
            Self::Shell(_) => None,
        }
    }

    pub(in crate::player) fn file_mut(&mut self) -> Option<&mut PathBuf> {
        match self {
            Self::Python(file) | Self::JavaScript(file) | Self::Executable(file) => Some(file),
            Self::Shell(_) => None,
        }
    }

    pub(in crate::player) fn interpreter(&self) -> Option<Interpreter> {
        match self {
            Self::Python(_) => Some(Interpreter::Python),
            Self::JavaScript(_) => Some(Interpreter::Node),
            Self::Executable(_) | Self::Shell(_) => None,
        }
    }

    pub(super) async fn launch(
        &self,
        workspace: &Workspace,
        variant: Variant,
    ) -> Result<Process, LoadError> {
        match self.start_and_warm_up(workspace, variant).await {
            Err(LoadError::Player(error)) => {
                Err(self.why_it_cannot_start().unwrap_or(error).into())
            }
            launched => launched,
        }
    }

    async fn start_and_warm_up(
        &self,
        workspace: &Workspace,
        variant: Variant,
    ) -> Result<Process, LoadError> {
        let mut process = Process::new(self.start(workspace, StdoutKind::Pipe).await?);
        let is_python = matches!(self, Self::Python(_));
        let silence = if is_python { Silence::MayNeverAnswer } else { Silence::MayBeUnflushed };
        let answer = invite(&mut process, WARM_UP_GAME, warm_up(variant), silence).await;
        let why = match answer.choice {
            Err(Fault::Crashed(how)) if answer.output.trim().contains('\n') => {
                format!("{how}\n{}", answer.output.trim_end())
            }
            Err(Fault::Crashed(how) | Fault::OutOfMemory(how) | Fault::TimedOut(how)) => how,
            // A wrong answer is better reported with all its positions.
            _ => return Ok(process),
        };
        let hint = if variant == Variant::Ultimate && !self.reads_json() {
            let player = format!("codingame:{self}");
            format!("\nIf it was written for CodinGame, name it as {}", shell::quote(&player))
        } else {
            String::new()
        };
        Err(PlayerError::FailedWarmUp(why + &hint).into())
    }

    fn reads_json(&self) -> bool {
        self.file().is_some_and(|file| text::beginning(file).to_lowercase().contains("json"))
    }

    /// Python and Node hold no line back, so they always print to a pipe.
    pub(in crate::player) async fn start(
        &self,
        workspace: &Workspace,
        stdout: StdoutKind,
    ) -> Result<Child, LoadError> {
        match self {
            Self::Python(file) => python::start_program(workspace, file).await,
            Self::JavaScript(file) => {
                let mut node = workspace.interpreter(Interpreter::Node).await?;
                node.arg(from_here(file));
                Ok(workspace.spawn(node).map_err(|cause| Interpreter::Node.cannot_run(cause))?)
            }
            Self::Shell(line) => {
                let mut command = workspace.program(shell::PROGRAM).await;
                shell::give_line(&mut command, line);
                workspace.spawn_printing_to(stdout, command).map_err(|cause| {
                    ComputerError::shortage_or(cause, |cause| {
                        ComputerError::NoInterpreter { name: shell::PROGRAM.into(), cause }.into()
                    })
                })
            }
            Self::Executable(file) => {
                let command = workspace.program(from_here(file)).await;
                workspace.spawn_printing_to(stdout, command).map_err(|cause| {
                    ComputerError::shortage_or(cause, |cause| {
                        PlayerError::NotExecutable { file: file_name(file), cause }.into()
                    })
                })
            }
        }
    }

    /// For a file of which the system's own error would not name the cause.
    pub(in crate::player) fn why_it_cannot_start(&self) -> Option<PlayerError> {
        let Self::Executable(file) = self else { return None };
        if let Some(format) = format_of(file).filter(|&format| !programs::can_run(format)) {
            return Some(PlayerError::OtherSystem { file: file_name(file), format });
        }
        Some(PlayerError::BadFirstLine { file: file_name(file), flaw: FirstLine::of(file).flaw()? })
    }

    /// The command as its author would type it, in the file's own folder.
    pub(super) fn as_typed(&self) -> String {
        let name = self.file().map(file_name).unwrap_or_default();
        match self {
            Self::Python(_) => format!("{} {}", Interpreter::Python.name(), shell::quote(&name)),
            Self::JavaScript(_) => format!("node {}", shell::quote(&name)),
            Self::Executable(_) => shell::file_as_typed(&name),
            Self::Shell(line) => shell::line_as_typed(line),
        }
    }
}

/// The path or the command line, as a PLAYER.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Python(file) | Self::JavaScript(file) | Self::Executable(file) => {
                file.display().fmt(f)
            }
            Self::Shell(line) => write!(f, "cmd:{line}"),
        }
    }
}

/// Windows goes by a file's name, and other systems by its first bytes.
fn format_of(file: &Path) -> Option<ProgramFormat> {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let is_for_windows = matches!(extension.to_str(), Some("exe" | "bat" | "cmd"));
    FirstLine::of(file).format().or(is_for_windows.then_some(ProgramFormat::Windows))
}

/// A leading ./ keeps a file from being taken for an option, or looked for on PATH.
fn from_here(file: &Path) -> PathBuf {
    Path::new(".").join(file).components().collect()
}
