//! The programs that run players' files, and where they are installed.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use serde::Deserialize;
use tokio::io::AsyncReadExt;
use tokio::process::Command;
use tokio::sync::OnceCell;

use super::error::ComputerError;
use super::process::{Pipes, ProcessGroup, after_printing};
use crate::stopwatch::timeout;
use crate::system::StdoutKind;
use crate::system::programs::{PYTHON_NAMES, RACKET_IN_ITS_FOLDER, application_folders};

const TRIAL_TIME: Duration = Duration::from_mins(1);

/// Enough for a list of folders, or for the cause of a failure.
const MOST_OUTPUT_BYTES: u64 = 64 * 1024;

const LOCATE_NODE: &str = "\
    const { dirname, join } = require('path');
    const bin = dirname(process.execPath);
    console.log(JSON.stringify({ program: process.execPath, folders: [bin, join(bin, '../lib')] }));";

/// For each interpreter, the name under which it was found, and what it said.
static FOUND: [OnceCell<(OsString, Installation)>; 3] = [const { OnceCell::const_new() }; 3];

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
    /// The one that a file needs, going by its name alone.
    pub fn of_extension(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "py" | "ipynb" => Some(Self::Python),
            "js" | "mjs" | "cjs" => Some(Self::Node),
            "rkt" | "scm" | "ss" => Some(Self::Racket),
            _ => None,
        }
    }

    /// A command that starts it as the user would.
    pub(super) async fn command(self) -> Result<Command, ComputerError> {
        match self.names().as_slice() {
            // With nothing to choose from, the time for a trial is saved.
            [name] => Ok(Command::new(name)),
            _ => Ok(Command::new(&self.installation().await?.program)),
        }
    }

    /// Fails if it is missing or broken.
    pub(super) async fn installation(self) -> Result<&'static Installation, ComputerError> {
        // Boxed, since it would be part of every future that may start a player.
        let find = || Box::pin(self.find());
        let (_, installation) = FOUND[self as usize].get_or_try_init(find).await?;
        Ok(installation)
    }

    /// What the user would type to start it: the name that has worked, or else the likeliest.
    pub(super) fn name(self) -> String {
        match FOUND[self as usize].get() {
            Some((name, _)) => name.display().to_string(),
            None => self.names()[0].display().to_string(),
        }
    }

    /// The names and paths that it may have, likeliest first. There is at least one.
    fn names(self) -> Vec<OsString> {
        match self {
            Self::Python => PYTHON_NAMES.iter().map(OsString::from).collect(),
            Self::Node => vec!["node".into()],
            Self::Racket => match env::var_os("TTT_RACKET").filter(|name| !name.is_empty()) {
                Some(chosen) => vec![chosen],
                None => ["racket".into()].into_iter().chain(installed_rackets()).collect(),
            },
        }
    }

    /// The first of its names that works.
    async fn find(self) -> Result<(OsString, Installation), ComputerError> {
        let mut errors = Vec::new();
        for name in self.names() {
            match self.locate(Command::new(&name), &name).await {
                Ok(installation) => return Ok((name, installation)),
                Err(error) => errors.push(error),
            }
        }
        // One that is there but broken tells more than one that is missing.
        let broken =
            errors.iter().position(|it| matches!(it, ComputerError::BrokenInterpreter { .. }));
        Err(errors.swap_remove(broken.unwrap_or(0)))
    }

    /// Asks the interpreter that `command` starts. That runs no player, and so fails only if the
    /// interpreter is broken. The error calls it `name`.
    pub(super) async fn locate(
        self,
        mut command: Command,
        name: &OsStr,
    ) -> Result<Installation, ComputerError> {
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
            ComputerError::BrokenInterpreter { name: name.display().to_string(), printed }
        })
    }

    pub(super) fn cannot_run(self, cause: io::Error) -> ComputerError {
        ComputerError::shortage_or(cause, |cause| match self {
            Self::Racket => ComputerError::NoRacket(cause),
            Self::Python | Self::Node => ComputerError::NoInterpreter { name: self.name(), cause },
        })
    }
}

/// Its installer makes a folder such as `Racket` or `Racket v8.15`. The one made last comes first.
fn installed_rackets() -> impl Iterator<Item = OsString> {
    let entries = application_folders().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let mut folders: Vec<_> =
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("Racket")).collect();
    folders.sort_by_key(|folder| folder.metadata().and_then(|it| it.modified()).ok());
    folders.into_iter().rev().map(|folder| folder.path().join(RACKET_IN_ITS_FOLDER).into())
}
