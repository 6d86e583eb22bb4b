//! Starts a program that can reach only its own folder, the system and its interpreter.
//!
//! Safe Rust can run no code between `fork` and `exec`. So the client starts itself, with a hidden
//! command that confines its own process and then becomes the program.

use std::convert::Infallible;
use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::Context;

use super::readable::{SYSTEM_FOLDERS, apart_from};
use super::restrict::{confine_self, missing_protections};

/// Whether this system can confine at all.
pub const IS_POSSIBLE: bool = true;

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

pub struct Confinement {
    client: PathBuf,
    /// These stay closed, even if they lie in a folder of the system's.
    secrets: Vec<PathBuf>,
    missing: Vec<&'static str>,
}

impl Confinement {
    /// The user's home and the other players' private copies are `secrets` in any case.
    pub fn new(secrets: impl Iterator<Item = PathBuf>) -> io::Result<Self> {
        let secrets = secrets.chain(env::home_dir()).chain([env::temp_dir()]);
        Ok(Self {
            client: env::current_exe()?,
            secrets: secrets.filter_map(|secret| resolved(&secret)).collect(),
            missing: missing_protections(),
        })
    }

    /// What players can still do on this system, and what it would take to stop that.
    pub fn missing(&self) -> &[&'static str] {
        &self.missing
    }

    /// A command for `program`, with a clean environment. Its arguments are still to be added.
    pub fn command(
        &self,
        program: &OsStr,
        folder: &Path,
        also_readable: &[PathBuf],
        first_on_path: &[&Path],
    ) -> Command {
        let mut command = Command::new(&self.client);
        command.env_clear().args(["confine", "--folder"]).arg(folder);
        let readable = SYSTEM_FOLDERS.iter().map(PathBuf::from).chain(also_readable.to_vec());
        for path in apart_from(&self.secrets, readable) {
            command.arg("--read").arg(path);
        }
        command.arg("--").arg(program);

        let path = first_on_path.iter().copied().chain(SYSTEM_PATH.map(Path::new));
        command.env("PATH", env::join_paths(path).unwrap_or_default());
        command.env("HOME", folder).env("TMPDIR", folder);
        command.env("LANG", "C.UTF-8").env("TTT_CONFINED", "1");
        command
    }
}

/// The real path, also of a folder that is yet to be made.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors().find_map(|ancestor| {
        let rest = path.strip_prefix(ancestor).ok()?;
        Some(ancestor.canonicalize().ok()?.join(rest))
    })
}

/// The hidden command's work. It returns only if it fails.
pub fn run_confined(
    folder: &Path,
    readable: &[PathBuf],
    program: &OsStr,
    arguments: &[OsString],
) -> anyhow::Result<Infallible> {
    confine_self(readable, folder).context("cannot confine the player")?;
    let error = Command::new(program).args(arguments).exec();
    Err(error).with_context(|| format!("cannot run {}", program.display()))
}
