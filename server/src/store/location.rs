//! Whether an open database is still where the next start will look for it.

use std::io;
use std::path::{Path, PathBuf};

use crate::system::file_id;

/// SQLite writes on into a file that has been deleted or replaced, and reports nothing.
#[derive(Clone)]
pub struct Location {
    path: PathBuf,
    file_id: (u64, u64),
}

impl Location {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        Ok(Self { path: path.to_owned(), file_id: file_id(path)? })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_lost(&self) -> bool {
        file_id(&self.path).ok() != Some(self.file_id)
    }

    /// Where a stopping server saves a database that is lost. An earlier such copy stays.
    pub fn rescue_path(&self) -> PathBuf {
        let mut path = self.path.with_added_extension("rescued");
        while path.exists() {
            path.add_extension("again");
        }
        path
    }
}
