//! Opening a database: is it ours, is it free, and can it be written?

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, OpenFlags};

use super::failure::Failure;
use super::migrate::{APPLICATION_ID, migrate};

/// The path that keeps everything in memory, and nothing after the server stops.
pub(super) const IN_MEMORY: &str = ":memory:";

/// The file beside the database whose name has this `suffix`, wherever links lead.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()).into_os_string();
    name.push(suffix);
    name.into()
}

/// For the commands that must never create a database.
pub(super) fn check_exists(path: &Path) -> Result<(), Failure> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() && found.len() > 0 => Ok(()),
        Ok(_) => Err(Failure::Foreign),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Err(Failure::Missing),
        Err(cause) => Err(Failure::of_file(path, cause)),
    }
}

/// Holds a database against other writers, until it is dropped.
pub(super) struct Lock(File);

impl Drop for Lock {
    /// Closing is not enough while a child process, between its fork and its exec, has a copy.
    fn drop(&mut self) {
        // If this fails, closing the file unlocks it a moment later.
        let _ = self.0.unlock();
    }
}

/// Locks a file beside the database, to keep a second writer out. SQLite cannot do that for us:
/// its WAL mode admits one, and its exclusive mode would shut out backups too.
pub(super) fn lock(path: &Path) -> Result<Lock, Failure> {
    if path.is_dir() {
        return Err(Failure::Foreign);
    }
    let name = beside(path, ".lock");
    // Reading is enough to lock it, so it does no harm if root has made it.
    // Windows locks no file that is open only for appending.
    let create = |_| File::options().read(true).append(true).create(true).open(&name);
    let opened = File::open(&name).or_else(create);
    let file = opened.map_err(|cause| Failure::of_file(&name, cause))?;
    match file.try_lock() {
        Ok(()) => Ok(Lock(file)),
        Err(TryLockError::WouldBlock) => Err(Failure::InUse),
        Err(TryLockError::Error(cause)) => Err(Failure::of_file(&name, cause)),
    }
}

/// Opens or creates a database of the newest format. The caller holds the [`lock`].
pub(super) fn open_writer(path: &Path) -> Result<Connection, Failure> {
    check_writable(path)?;
    let mut db = open_own(path)?;
    migrate(&mut db)?;
    allow_checkpoint_on_close(&db)?;

    // A commit survives a crash of the server without waiting for the disk. The checkpointer does
    // most of the folding; `wal_autocheckpoint` bounds the WAL when it cannot keep up.
    db.execute_batch(
        "PRAGMA journal_mode = WAL;
         PRAGMA synchronous = NORMAL;
         PRAGMA wal_autocheckpoint = 16000;
         PRAGMA journal_size_limit = 33554432;",
    )?;
    Ok(db)
}

/// Opens a database that is ttt's or is new, whatever its format.
pub(super) fn open_own(path: &Path) -> Result<Connection, Failure> {
    let db = connect(path)?;
    // Even closing would write to somebody else's file.
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let application: i64 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    let is_new = fs::metadata(path).map_err(|cause| Failure::of_file(path, cause))?.len() == 0;
    if application == i64::from(APPLICATION_ID) || is_new { Ok(db) } else { Err(Failure::Foreign) }
}

/// Lets the last connection to close leave the database as one whole file.
pub(super) fn allow_checkpoint_on_close(db: &Connection) -> rusqlite::Result<()> {
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map(drop)
}

/// One more connection to a database that is open already.
pub(super) fn open_again(path: &Path) -> Result<Connection, Failure> {
    let db = connect(path)?;
    // This reads, so that the files are opened now and not when descriptors have run out.
    db.execute_batch("PRAGMA synchronous = NORMAL; SELECT count(*) FROM counters;")?;
    Ok(db)
}

pub(super) fn in_memory() -> Result<Connection, Failure> {
    let mut db = connect(Path::new(IN_MEMORY))?;
    migrate(&mut db)?;
    Ok(db)
}

/// SQLite would open a read-only database without a word, and leave read-only files beside it.
///
/// This must come before SQLite opens them, since closing a file drops the process's locks on it.
fn check_writable(path: &Path) -> Result<(), Failure> {
    for file in [path.to_owned(), beside(path, "-wal"), beside(path, "-shm")] {
        if let Err(cause) = File::options().write(true).open(&file)
            && cause.kind() != io::ErrorKind::NotFound
        {
            return Err(Failure::of_file(&file, cause));
        }
    }
    Ok(())
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)?;
    // A commit writes whole pages, so small ones make a move cheap. The foreign keys only document
    // the schema: the simulation checks them, so that a move need not pay for that.
    db.execute_batch(
        "PRAGMA page_size = 1024; PRAGMA foreign_keys = OFF; PRAGMA temp_store = MEMORY;",
    )?;
    // Enough for every statement that a batch can need.
    db.set_prepared_statement_cache_capacity(32);
    Ok(db)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_lock_is_free_although_a_copy_of_its_file_is_open() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ttt.db");
        let held = lock(&path).unwrap();
        let _copy = held.0.try_clone().unwrap();
        assert!(matches!(lock(&path), Err(Failure::InUse)));
        drop(held);
        assert!(lock(&path).is_ok());
    }
}
