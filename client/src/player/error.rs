//! Why a player does not load, and whose fault that is.

use std::io;
use std::path::Path;
use std::time::Duration;

use super::confidence::Confidence;
use crate::system::ProgramFormat;
use crate::system::files::TEMP_VARIABLE;
use crate::system::limits::{HOW_TO_RAISE, is_shortage};
use crate::system::programs::{HOW_TO_GET_RACKET, WHY_NOT_RUNNABLE};

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error(transparent)]
    Computer(#[from] ComputerError),
}

/// Something that the player's author must mend.
#[derive(Debug, thiserror::Error)]
pub enum PlayerError {
    #[error("cannot run {file} ({WHY_NOT_RUNNABLE}): {cause}")]
    NotExecutable { file: String, cause: io::Error },
    #[error(
        "{file}:1: the #! line {flaw}, so the system cannot run it; \
         save the file as plain UTF-8 with Unix line ends (LF)"
    )]
    BadFirstLine { file: String, flaw: &'static str },
    #[error(
        "{file}: it is {format}, which this computer cannot run. Build it here from its source, \
         or name a command that runs it, as 'cmd:COMMAND'"
    )]
    OtherSystem { file: String, format: ProgramFormat },
    #[error("{file}: {cause}")]
    Unreadable { file: String, cause: Unreadable },
    #[error(
        "{file}: it is {language}, which ttt does not compile or run. It grades a program in any \
         language that reads a position a line and prints a square a line: build it, and name \
         it as 'cmd:COMMAND'"
    )]
    OtherLanguage { file: String, language: &'static str },
    #[error("{file}: it is {language}, so its name must end in {extension}; rename it")]
    WrongExtension { file: String, language: &'static str, extension: &'static str },
    #[error(
        "what was handed in is more than the limit of 100 MiB unpacked, or more than 10,000 files; \
         hand in only the player and what it needs"
    )]
    TooMuchHandedIn,
    /// What a host says of the file, with its name and line, or what is wrong with a student's files.
    #[error("{error}")]
    Refused { error: String, confidence: Confidence },
    /// It needs a module that is missing, or a part of its file that was left out.
    #[error("{0}")]
    Lacks(String),
    #[error("{file}: it defines no function to call, and it fails as a program: {as_program}")]
    NoFunctions { file: String, as_program: Box<Self> },
    #[error("{file}: it was still loading after {} seconds", limit.as_secs())]
    StillLoading { file: String, limit: Duration },
    #[error("{file}: while loading, {how}")]
    EndedWhileLoading { file: String, how: String },
    /// It gave no answer to the first position, for this reason.
    #[error("{0}")]
    FailedWarmUp(String),
}

/// Why a file is not handed to its host.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("it is larger than the limit of 256 MB")]
    TooLarge,
    #[error("it has more than the limit of 2,000,000 lines")]
    TooLong,
    #[error("it is {0}, not code; hand in the file that DrRacket or your editor saves")]
    Document(&'static str),
    #[error("it is empty")]
    Empty,
}

/// Something that this computer lacks, whatever the player's file holds.
#[derive(Debug, thiserror::Error)]
pub enum ComputerError {
    #[error("cannot run {name} (is it installed, and on PATH?): {cause}")]
    NoInterpreter { name: String, cause: io::Error },
    #[error("{name} does not start on this computer{printed}")]
    BrokenInterpreter { name: String, printed: String },
    #[error("once it is confined, {0}; use another installation of it, or --no-confine")]
    NotWhenConfined(Box<Self>),
    #[error(
        "cannot make a temporary folder: {0}; set {TEMP_VARIABLE} to a folder that you can write in"
    )]
    NoTemporaryFolder(io::Error),
    #[error(
        "there is no room for a player's files: {0}; \
         free some, or set {TEMP_VARIABLE} to another disk"
    )]
    FullDisk(io::Error),
    #[error(
        "this computer is short of open files, processes or memory: {0}; \
         {HOW_TO_RAISE}, or run fewer players at once"
    )]
    Shortage(io::Error),
    #[error(
        "Scheme needs Racket: {HOW_TO_GET_RACKET}. \
         It is looked for in TTT_RACKET, else on PATH: {0}"
    )]
    NoRacket(io::Error),
    #[error("Racket did not start within {} seconds", .0.as_secs())]
    RacketTooSlow(Duration),
    #[error(
        "Racket could not compile the loader{printed}; set TTT_RACKET to a full Racket 8 or later"
    )]
    RacketUnfit { printed: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ComputerError {
    /// The shortage that `cause` tells of, or else the error that `otherwise` makes of it.
    pub(super) fn shortage_or<E: From<Self>>(
        cause: io::Error,
        otherwise: impl FnOnce(io::Error) -> E,
    ) -> E {
        if is_shortage(&cause) {
            return Self::Shortage(cause).into();
        }
        match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Self::FullDisk(cause).into()
            }
            _ => otherwise(cause),
        }
    }
}

impl PlayerError {
    pub fn refused(error: String) -> Self {
        Self::Refused { error, confidence: Confidence::Certain }
    }

    /// How sure it is that the file which failed was meant as the player.
    pub fn confidence(&self) -> Confidence {
        match self {
            Self::Refused { confidence, .. } => *confidence,
            Self::NoFunctions { .. } => Confidence::None,
            _ => Confidence::Likely,
        }
    }

    /// For a file that might be a program or hold a function, and fails as both.
    pub(super) fn as_both(as_program: &Self, as_function: &Self) -> Self {
        let confidence = as_function.confidence();
        let error = if confidence == Confidence::None {
            as_program.to_string()
        } else {
            format!("{as_function}\nIt fails as a program too: {as_program}")
        };
        Self::Refused { error, confidence }
    }
}

impl LoadError {
    /// Why the file that its author calls `name` could not be read or copied.
    pub fn unreadable(name: &Path, cause: impl Into<Unreadable>) -> Self {
        let of_player =
            |cause| PlayerError::Unreadable { file: name.display().to_string(), cause }.into();
        match cause.into() {
            Unreadable::Io(cause) => {
                ComputerError::shortage_or(cause, |cause| of_player(cause.into()))
            }
            cause => of_player(cause),
        }
    }

    /// The cause of a crash, for a player that had loaded before.
    pub(super) fn at_restart(&self) -> String {
        format!("it did not restart: {self}")
    }
}
