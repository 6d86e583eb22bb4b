//! An open database.

use std::fs::File;
use std::path::Path;

use rusqlite::{Connection, Result};
use ttt_protocol::internal::NameKey;
use ttt_protocol::wire::GameId;

use super::checkpointer::Checkpointer;
use super::file::{self, IN_MEMORY, OpenError};
use super::lists::Snapshot;
use super::{read, write};
use crate::manager::{Account, Changes, Lookup, Saved, StoredGame};

/// The one writer of a database.
pub struct Store {
    // Dropped in this order: the last connection to close folds the WAL in, still under the lock.
    checkpointer: Option<Checkpointer>,
    db: Connection,
    _lock: Option<File>,
}

/// A connection for lists, to be used on another thread than the writer.
pub struct Reader(Connection);

impl Store {
    /// Opens or creates a database. One in a file comes with a reader for another thread.
    pub fn open(path: &Path) -> Result<(Self, Option<Reader>), OpenError> {
        if path == Path::new(IN_MEMORY) {
            return Ok((Self { checkpointer: None, db: file::in_memory()?, _lock: None }, None));
        }
        let lock = file::lock(path)?;
        let db = file::open_writer(path)?;
        let checkpointer = Checkpointer::start(file::open_beside(path)?)?;
        let reader = Reader(file::open_beside(path)?);
        Ok((Self { checkpointer: Some(checkpointer), db, _lock: Some(lock) }, Some(reader)))
    }

    pub fn load(&self) -> Result<Saved> {
        read::saved(&self.db)
    }

    /// Stores all of `changes` or none. After an error the store must not be used again.
    pub fn commit(&mut self, changes: &Changes) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        write::commit(&self.db, changes)?;
        if let Some(checkpointer) = &self.checkpointer {
            checkpointer.wake();
        }
        Ok(())
    }

    /// For the lists of a database that has no [`Reader`].
    pub fn snapshot(&self) -> Result<Snapshot<'_>> {
        Snapshot::of(&self.db)
    }
}

impl Reader {
    pub fn snapshot(&self) -> Result<Snapshot<'_>> {
        Snapshot::of(&self.0)
    }
}

impl Lookup for Store {
    type Error = rusqlite::Error;

    fn account(&self, name: &NameKey) -> Result<Option<Account>> {
        read::account_named(&self.db, name)
    }

    fn game(&self, game: GameId) -> Result<Option<StoredGame>> {
        read::stored_game(&self.db, game)
    }
}
