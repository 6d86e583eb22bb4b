//! Opening a database: is it ours, is it free, and is its format current?

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, OpenFlags};

/// The path that keeps everything in memory, and nothing after the server stops.
pub(super) const IN_MEMORY: &str = ":memory:";

/// "ttt" and a zero, in the file's header.
const APPLICATION_ID: u32 = 0x7474_7400;

/// The N-th of these leads to format N. A released one never changes: add the next.
const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql")];

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("another server has it open")]
    InUse,
    #[error("it is not a ttt database, so it was left as it is")]
    Foreign,
    #[error(
        "it has format {0}, and this release reads up to {newest}; upgrade ttt-server",
        newest = MIGRATIONS.len()
    )]
    Newer(usize),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for OpenError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            _ => Self::Sqlite(error),
        }
    }
}

/// Locks a file beside the database, to keep a second server out. SQLite cannot do that for us:
/// its WAL mode admits one, and its exclusive mode would shut out backups too.
pub(super) fn lock(path: &Path) -> Result<File, OpenError> {
    let mut name = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()).into_os_string();
    name.push(".lock");
    let file = File::options().append(true).create(true).open(name)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

pub(super) fn open_writer(path: &Path) -> Result<Connection, OpenError> {
    let mut db = connect(path)?;
    // Even closing would write to somebody else's file.
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let application: i64 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    if application != i64::from(APPLICATION_ID) && fs::metadata(path)?.len() > 0 {
        return Err(OpenError::Foreign);
    }
    migrate(&mut db, MIGRATIONS)?;
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;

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

/// One more connection to a database that is open already.
pub(super) fn open_beside(path: &Path) -> Result<Connection, OpenError> {
    let db = connect(path)?;
    // This reads, so that the files are opened now and not when descriptors have run out.
    db.execute_batch("PRAGMA synchronous = NORMAL; SELECT count(*) FROM counters;")?;
    Ok(db)
}

pub(super) fn in_memory() -> Result<Connection, OpenError> {
    let mut db = connect(Path::new(IN_MEMORY))?;
    migrate(&mut db, MIGRATIONS)?;
    Ok(db)
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)?;
    // A commit writes whole pages, so small ones make a move cheap. The foreign keys only document
    // the schema: the simulation checks them, so that a move need not pay for that.
    db.execute_batch(
        "PRAGMA page_size = 1024; PRAGMA foreign_keys = OFF; PRAGMA temp_store = MEMORY;",
    )?;
    Ok(db)
}

/// Brings the database to the newest format, wholly or not at all.
fn migrate(db: &mut Connection, migrations: &[&str]) -> Result<(), OpenError> {
    let format: usize = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let due = migrations.get(format..).ok_or(OpenError::Newer(format))?;
    if !due.is_empty() {
        let transaction = db.transaction()?;
        for migration in due {
            transaction.execute_batch(migration)?;
        }
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", migrations.len())?;
        transaction.commit()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_migration_is_applied_once_and_wholly_or_not_at_all() {
        let mut db = in_memory().unwrap();
        let guests = |db: &Connection| -> u64 {
            db.query_one("SELECT guests FROM counters", [], |row| row.get(0)).unwrap()
        };
        let next = [MIGRATIONS, &["UPDATE counters SET guests = guests + 1"]].concat();

        migrate(&mut db, &[&next[..], &["not SQL"]].concat()).unwrap_err();
        assert_eq!(guests(&db), 0);
        migrate(&mut db, &next).unwrap();
        migrate(&mut db, &next).unwrap();
        assert_eq!(guests(&db), 1);
        assert!(matches!(migrate(&mut db, MIGRATIONS), Err(OpenError::Newer(_))));
    }
}
