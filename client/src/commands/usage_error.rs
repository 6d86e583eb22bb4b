//! Wrong usage that shows only after the command line has been parsed.

use std::fmt::Display;
use std::process::ExitCode;

use ttt_protocol::internal::WrongLevel;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(String);

impl From<WrongLevel> for UsageError {
    fn from(wrong: WrongLevel) -> Self {
        Self::new(format_args!("{wrong}, or another --variant"))
    }
}

impl UsageError {
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    /// The status that clap gives to the wrong usage that it finds itself.
    pub fn status() -> ExitCode {
        ExitCode::from(2)
    }
}
