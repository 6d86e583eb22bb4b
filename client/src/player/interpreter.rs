//! The programs that run players' files, and where they are installed.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use tokio::io::AsyncReadExt;
use tokio::process::Command;
use tokio::sync::OnceCell;

use super::error::ComputerError;
use super::process::{Pipes, ProcessGroup, StdoutKind, after_printing};
use crate::stopwatch::timeout;

const TRIAL_TIME: Duration = Duration::from_mins(1);

/// Enough for a list of folders, or for the cause of a failure.
const MOST_OUTPUT_BYTES: u64 = 64 * 1024;

const LOCATE_NODE: &str = "\
    const { dirname, join } = require('path');
    const bin = dirname(process.execPath);
    console.log(JSON.stringify({ program: process.execPath, folders: [bin, join(bin, '../lib')] }));";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interpreter {
    Python,
    Node,
    Racket,
}

/// What an interpreter says of itself. What is on PATH may be only a script that leads to it.
#[derive(Deserialize)]
pub(super) struct Installation {
    pub program: PathBuf,
    /// It reads its libraries from these.
    pub folders: Vec<PathBuf>,
    /// It needs these variables to find them.
    #[serde(default)]
    pub environment: BTreeMap<String, String>,
}

impl Interpreter {
    /// How the user would start it.
    pub(super) fn program(self) -> OsString {
        match self {
            Self::Python => "python3".into(),
            Self::Node => "node".into(),
            Self::Racket => {
                let chosen = env::var_os("TTT_RACKET").filter(|program| !program.is_empty());
                chosen.unwrap_or_else(|| "racket".into())
            }
        }
    }

    /// Fails if it is missing or broken.
    pub(super) async fn installation(self) -> Result<&'static Installation, ComputerError> {
        static FOUND: [OnceCell<Installation>; 3] = [const { OnceCell::const_new() }; 3];
        FOUND[self as usize].get_or_try_init(|| self.locate(Command::new(self.program()))).await
    }

    /// Asks the interpreter that `command` starts. That runs no player, and so fails only if the
    /// interpreter is broken.
    pub(super) async fn locate(self, mut command: Command) -> Result<Installation, ComputerError> {
        match self {
            // Neither the working folder nor PYTHONPATH may bring in a student's file.
            Self::Python => command
                .args(["-B", "-c", include_str!("python/locate.py")])
                .env("PYTHONSAFEPATH", "1")
                .env_remove("PYTHONPATH"),
            Self::Node => command.args(["-e", LOCATE_NODE]),
            Self::Racket => command
                .args(["-U", "-l", "racket/base", "-e", include_str!("scheme/loader/locate.rkt")])
                .args(["-e", "(require 'locate)"]),
        };
        let (mut group, Pipes { stdin, stdout, stderr }) =
            ProcessGroup::spawn(command, StdoutKind::Pipe)
                .map_err(|cause| self.cannot_run(cause))?;
        drop(stdin);

        let mut output = Vec::new();
        let mut errors = Vec::new();
        let run = async {
            let (mut stdout, mut stderr) =
                (stdout.take(MOST_OUTPUT_BYTES), stderr.take(MOST_OUTPUT_BYTES));
            tokio::try_join!(stdout.read_to_end(&mut output), stderr.read_to_end(&mut errors))?;
            group.leader_exit().await
        };
        timeout(TRIAL_TIME, run).await.transpose()?;
        // A script that leads to it may have printed something first.
        let last_line = output.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
        serde_json::from_slice(last_line.unwrap_or_default()).map_err(|_| {
            let printed = after_printing(&String::from_utf8_lossy(&errors));
            ComputerError::BrokenInterpreter { name: self.name(), printed }
        })
    }

    pub(super) fn cannot_run(self, cause: io::Error) -> ComputerError {
        ComputerError::shortage_or(cause, |cause| match self {
            Self::Racket => ComputerError::NoRacket(cause),
            Self::Python | Self::Node => ComputerError::NoInterpreter { name: self.name(), cause },
        })
    }

    fn name(self) -> String {
        self.program().display().to_string()
    }
}
