//! A temporary folder with one player's files, of limited size.

use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::error::{ComputerError, LoadError, PlayerError};
use crate::system::files;

const MOST_BYTES: u64 = 100 << 20;
const MOST_FILES: usize = 10_000;

/// Dropping it removes the folder.
pub struct PrivateCopy {
    /// With links resolved, as the kernel and the interpreters see it.
    path: PathBuf,
    /// Relative to `path`.
    files: Vec<PathBuf>,
    bytes: u64,
}

impl PrivateCopy {
    pub fn new() -> Result<Self, ComputerError> {
        let failed = |cause| ComputerError::shortage_or(cause, ComputerError::NoTemporaryFolder);
        let folder = tempfile::Builder::new().prefix("ttt-").tempdir().map_err(failed)?;
        // On Windows the standard library's would begin with `\\?\`, which many programs refuse.
        let path = dunce::canonicalize(folder.path()).map_err(failed)?;
        // Our own `Drop` removes it, whatever the player has done to its permissions.
        let _ = folder.keep();
        Ok(Self { path, files: Vec::new(), bytes: 0 })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Writes `content` as the file `name`, which is relative and cannot lead out of the folder.
    /// `claimed_bytes` only makes a refusal quicker: what counts is how much comes.
    pub fn add(
        &mut self,
        name: &Path,
        claimed_bytes: u64,
        content: impl Read,
    ) -> Result<(), LoadError> {
        let is_enclosed = name.components().all(|part| matches!(part, Component::Normal(_)));
        assert!(is_enclosed, "{} leads out of the copy", name.display());
        let room = MOST_BYTES - self.bytes;
        if claimed_bytes > room || self.files.len() == MOST_FILES {
            return Err(PlayerError::TooMuchHandedIn.into());
        }
        let written = write(&self.path.join(name), content.take(room + 1))
            .map_err(|cause| LoadError::unreadable(name, cause))?;
        if written > room {
            return Err(PlayerError::TooMuchHandedIn.into());
        }
        self.bytes += written;
        self.files.push(name.to_owned());
        Ok(())
    }
}

impl Drop for PrivateCopy {
    fn drop(&mut self) {
        // What is left lies among the temporary files, which the system clears.
        files::remove_folder(&self.path).ok();
    }
}

fn write(path: &Path, mut content: impl Read) -> io::Result<u64> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    // An upload loses a script's permission to run.
    io::copy(&mut content, &mut files::create_runnable(path)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_comes_is_counted_whatever_was_claimed() {
        let mut copy = PrivateCopy::new().unwrap();
        copy.add("a/b".as_ref(), 0, io::repeat(0).take(MOST_BYTES)).unwrap();
        let error = copy.add("endless".as_ref(), 0, io::repeat(0)).unwrap_err();
        assert!(error.to_string().contains("100 MiB"), "{error}");
    }
}
