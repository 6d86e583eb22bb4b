//! An open database.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use rusqlite::{Connection, Result};
use ttt_protocol::internal::NameKey;
use ttt_protocol::wire::GameId;

use super::checkpointer::Checkpointer;
use super::failure::Failure;
use super::file::{self, IN_MEMORY, Lock};
use super::lists::Snapshot;
use super::location::Location;
use super::{backup, read, repair, tournaments, write};
use crate::manager::{Account, Changes, Lookup, PlayerId, Saved, StoredGame, TournamentCode};

/// The one writer of a database. One in memory has only `db`.
pub struct Store {
    // Dropped in this order: the last connection to close folds the WAL in, still under the lock.
    checkpointer: Option<Checkpointer>,
    db: Connection,
    _lock: Option<Lock>,
    location: Option<Location>,
}

/// A connection for lists, to be used on another thread than the writer.
pub struct Reader(Connection);

impl Store {
    /// Opens or creates a database.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new(IN_MEMORY) {
            let db = file::in_memory()?;
            return Ok(Self { checkpointer: None, db, _lock: None, location: None });
        }
        let lock = file::lock(path)?;
        let db = file::open_writer(path)?;
        repair::repair(&db)?;
        let checkpointer = Checkpointer::start(path)?;
        checkpointer.wake();
        let location = Location::of(path).map_err(|cause| Failure::of_file(path, cause))?;
        Ok(Self {
            checkpointer: Some(checkpointer),
            db,
            _lock: Some(lock),
            location: Some(location),
        })
    }

    /// A database in memory has none.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    pub fn load(&self, now: SystemTime) -> Result<Saved, Failure> {
        Ok(read::saved(&self.db, now)?)
    }

    /// Stores all of `changes` or none. After an error the store must not be used again.
    pub fn commit(&mut self, changes: &Changes) -> Result<(), Failure> {
        if changes.is_empty() {
            return Ok(());
        }
        write::commit(&self.db, changes)?;
        if let Some(checkpointer) = &self.checkpointer {
            checkpointer.wake();
        }
        Ok(())
    }

    /// For the lists of a database in memory, which no [`Reader`] can open.
    pub fn snapshot(&self) -> Result<Snapshot<'_>> {
        Snapshot::of(&self.db)
    }

    /// Saves a copy if the file has been deleted, since closing would be the end of it.
    pub fn rescue_if_lost(&self) {
        let Some(location) = self.location().filter(|location| location.is_lost()) else { return };
        let copy = location.rescue_path();
        let rescue = || {
            // Its folder may have been deleted with it.
            fs::create_dir_all(copy.parent().unwrap_or(Path::new("")))?;
            backup::write_copy(&self.db, &copy)
        };
        match rescue() {
            Ok(_) => tracing::warn!("the database has been saved as {}", copy.display()),
            Err(error) => tracing::error!("cannot write {}: {error:#}", copy.display()),
        }
    }
}

impl Reader {
    pub fn open(location: &Location) -> Result<Self, Failure> {
        file::open_again(location.path()).map(Self)
    }

    pub fn snapshot(&self) -> Result<Snapshot<'_>> {
        Snapshot::of(&self.0)
    }
}

impl Lookup for Store {
    type Error = rusqlite::Error;

    fn account(&self, key: &NameKey) -> Result<Option<Account>> {
        read::account_with_key(&self.db, key)
    }

    fn account_by_id(&self, id: PlayerId) -> Result<Option<Account>> {
        read::account_with_id(&self.db, id)
    }

    fn game(&self, game: GameId) -> Result<Option<StoredGame>> {
        read::stored_game(&self.db, game)
    }

    fn has_tournament(&self, code: TournamentCode) -> Result<bool> {
        tournaments::exists(&self.db, code)
    }
}
