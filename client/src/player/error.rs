//! Why a player does not load, and whose fault that is.

use std::io;
use std::time::Duration;

use rustix::io::Errno;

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
    #[error("cannot run {file} (is it executable (chmod +x), and its #! line right?): {cause}")]
    NotExecutable { file: String, cause: io::Error },
    #[error(
        "{file}:1: the #! line {flaw}, so the system cannot run it; \
         save the file as plain UTF-8 with Unix line ends (LF)"
    )]
    BadFirstLine { file: String, flaw: &'static str },
    #[error("{file}: {cause}")]
    Unreadable { file: String, cause: Unreadable },
    /// What a host says of the file, with its name and line.
    #[error("{0}")]
    Refused(String),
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
    #[error("it is {0}, not Scheme code; hand in the file that DrRacket saves")]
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
    #[error(
        "this computer is short of open files, processes or memory: {0}; \
         raise its limits (see `ulimit -a`), or run fewer players at once"
    )]
    Shortage(io::Error),
    #[error(
        "Scheme needs Racket: `sudo apt install racket`, or see racket-lang.org. \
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
        match Errno::from_io_error(&cause) {
            Some(Errno::MFILE | Errno::NFILE | Errno::NOMEM | Errno::AGAIN) => {
                Self::Shortage(cause).into()
            }
            _ => otherwise(cause),
        }
    }
}

impl LoadError {
    /// The cause of a crash, for a player that had loaded before.
    pub(super) fn at_restart(&self) -> String {
        format!("it did not restart: {self}")
    }
}
