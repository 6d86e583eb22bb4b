//! A system on which ttt confines nothing, and limits no memory.

#![expect(
    clippy::unnecessary_wraps,
    clippy::unused_self,
    reason = "these stand in for the functions of `linux`"
)]

use std::convert::Infallible;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const IS_POSSIBLE: bool = false;

pub struct Confinement;

impl Confinement {
    pub fn new(_secrets: impl Iterator<Item = PathBuf>) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn missing(&self) -> &[&'static str] {
        &["do whatever you can, and use any amount of memory (ttt confines only on Linux)"]
    }

    /// Its temporary files go into `folder`, and so are removed with that.
    pub fn command(
        &self,
        program: &OsStr,
        folder: &Path,
        _also_readable: &[PathBuf],
        _first_on_path: &[&Path],
    ) -> Command {
        let mut command = Command::new(program);
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|variable| (variable, folder)));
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
