//! A copy of a database as it stands at one moment, also while a server writes to it.

use std::path::{self, Path};

use anyhow::{Context, ensure};
use rusqlite::Connection;
use tempfile::NamedTempFile;

use super::failure::Failure;
use super::file;

/// Copies a database of any format, and returns how many games the copy holds.
pub fn back_up(database: &Path, copy: &Path) -> anyhow::Result<usize> {
    let open = || -> Result<Connection, Failure> {
        file::check_exists(database)?;
        let db = file::open_own(database)?;
        file::allow_checkpoint_on_close(&db)?;
        Ok(db)
    };
    let db = open().with_context(|| format!("cannot use the database {}", database.display()))?;
    write_copy(&db, copy).with_context(|| format!("cannot write {}", copy.display()))
}

/// The copy gets its name only once it is whole and on the disk, and replaces no file.
pub(super) fn write_copy(db: &Connection, copy: &Path) -> anyhow::Result<usize> {
    ensure!(!copy.exists(), "it exists already; choose another name, or remove it first");
    let copy = path::absolute(copy)?;
    let draft = NamedTempFile::new_in(copy.parent().unwrap_or(&copy))
        .context("its folder must exist, and take new files")?;
    let draft_name = draft.path().to_str().context("its path is not UTF-8; choose another")?;
    db.execute("VACUUM INTO ?", [draft_name]).map_err(Failure::from)?;

    let count = "SELECT count(*) FROM games";
    let games = Connection::open(draft_name)?.query_one(count, [], |row| row.get(0))?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(copy)?;
    Ok(games)
}
