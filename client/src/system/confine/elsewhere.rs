//! A system on which ttt confines nothing, and limits no memory.

#![expect(
    clippy::unnecessary_wraps,
    clippy::unused_self,
    reason = "these stand in for the functions of `linux`"
)]

use std::convert::Infallible;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

pub const IS_POSSIBLE: bool = false;

/// Programs need these to start, and they hold no secret. All but the first two are of Windows.
const KEPT_VARIABLES: [&str; 9] = [
    "PATH",
    "LANG",
    "APPDATA",
    "ComSpec",
    "LOCALAPPDATA",
    "PATHEXT",
    "ProgramFiles",
    "SystemDrive",
    "SystemRoot",
];

pub struct Confinement;

impl Confinement {
    pub fn new(_secrets: impl Iterator<Item = PathBuf>) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn missing(&self) -> &[&'static str] {
        &["do whatever you can, and use any amount of memory (ttt confines only on Linux)"]
    }

    /// A command for `program`, with a clean environment. Its home and its temporary files are in
    /// `folder`, and so are removed with that.
    pub fn command(
        &self,
        program: &OsStr,
        folder: &Path,
        _also_readable: &[PathBuf],
        _first_on_path: &[&Path],
    ) -> Command {
        let mut command = Command::new(program);
        command.env_clear();
        command.envs(KEPT_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.envs(["HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
        command
    }
}

pub struct Monitor;

impl Monitor {
    pub fn watch(_group: u32, _folder: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn excess(&self) -> Option<Excess> {
        None
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Excess {}

pub fn limit_memory(_process: u32, _bytes: u64) {}

pub fn run_confined(
    _folder: &Path,
    _readable: &[PathBuf],
    _program: &OsStr,
    _arguments: &[OsString],
) -> anyhow::Result<Infallible> {
    anyhow::bail!("ttt confines only on Linux")
}
