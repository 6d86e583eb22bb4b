//! Why a database cannot be used. Each cause has its own remedy.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

use crate::system::HOW_TO_PERMIT;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("another server has it open; stop that one, or choose another file with --db")]
    InUse,
    #[error("there is no such database; name the server's file with --db")]
    Missing,
    #[error("its folder does not exist; create that, or choose another file with --db")]
    NoFolder,
    #[error("it is not a ttt database, so it was left as it is; choose another file with --db")]
    Foreign,
    #[error("it has format {format}, and this release reads up to {newest}; upgrade ttt-server")]
    Newer { format: usize, newest: usize },
    #[error(
        "{} is read-only for this user ({cause}); give the user the database, its folder and the \
         files beside it, {HOW_TO_PERMIT}",
        file.display()
    )]
    ReadOnlyFile { file: PathBuf, cause: io::Error },
    #[error(
        "it or its folder is read-only for this user ({0}); give the user both, {HOW_TO_PERMIT}"
    )]
    ReadOnly(rusqlite::Error),
    #[error(
        "another program, such as sqlite3, holds its write lock; end that program's transaction"
    )]
    Locked,
    #[error("the disk is full; make room on it")]
    Full,
    #[error("the disk refuses a read or a write ({0}); make room, or mend the disk")]
    Disk(String),
    #[error("it is damaged ({0}); put a backup in its place")]
    Damaged(rusqlite::Error),
    #[error("the system is out of memory, threads or open files ({0}); raise its limits")]
    Resources(String),
}

impl Failure {
    /// What it means that `file` cannot be opened for writing.
    pub(super) fn of_file(file: &Path, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                Self::ReadOnlyFile { file: file.to_owned(), cause }
            }
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::NoFolder,
            io::ErrorKind::IsADirectory => Self::Foreign,
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Full,
            _ => Self::Disk(cause.to_string()),
        }
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied | ErrorCode::CannotOpen) => {
                Self::ReadOnly(error)
            }
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked,
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::SystemIoFailure) => Self::Disk(error.to_string()),
            Some(ErrorCode::OutOfMemory) => Self::Resources(error.to_string()),
            _ => Self::Damaged(error),
        }
    }
}
