//! The changes that an operator makes while the server is stopped. Each is one transaction.

use std::path::Path;
use std::time::SystemTime;

use rusqlite::{Connection, Result, TransactionBehavior};
use ttt_protocol::internal::Name;

use super::failure::Failure;
use super::file::{self, Lock};
use super::{read, repair, rows, write};

/// A database that no server has open.
pub struct Upkeep {
    db: Connection,
    _lock: Lock,
}

pub enum Freed {
    NoSuchName,
    WasNotClaimed,
    WasClaimed,
}

pub struct Forgotten {
    /// What its games now show in its place.
    pub stand_in: Name,
    pub games: usize,
}

impl Upkeep {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        file::check_exists(path)?;
        let lock = file::lock(path)?;
        let db = file::open_writer(path)?;
        // Sorting all games, or rewriting the file, would otherwise need as much memory as disk.
        db.pragma_update(None, "temp_store", "FILE")?;
        repair::repair(&db)?;
        Ok(Self { db, _lock: lock })
    }

    /// Lets the next token claim the name, with its rating and its games.
    pub fn free(&mut self, name: &Name) -> Result<Freed, Failure> {
        let Some(player) = read::player_named(&self.db, name)? else {
            return Ok(Freed::NoSuchName);
        };
        let sql = "UPDATE players SET token_hash = NULL WHERE id = ? AND token_hash NOT NULL";
        let changed_rows = self.db.execute(sql, [player.0])?;
        Ok(if changed_rows > 0 { Freed::WasClaimed } else { Freed::WasNotClaimed })
    }

    /// Makes the name a guest whose name is made up. Its opponents keep their games and ratings.
    pub fn forget(&mut self, name: &Name) -> Result<Option<Forgotten>, Failure> {
        let db = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let Some(player) = read::player_named(&db, name)? else { return Ok(None) };
        let stand_in = make_up_name(&db)?;
        db.execute(
            "UPDATE players SET name = ?2, key = ?2, token_hash = NULL WHERE id = ?1",
            (player.0, stand_in.text()),
        )?;
        let games = db.execute(
            "UPDATE games SET x_claimed = x_claimed AND x != ?1, o_claimed = o_claimed AND o != ?1
             WHERE ?1 IN (x, o)",
            [player.0],
        )?;
        write::reset_stats(&db, player)?;
        db.commit()?;
        Ok(Some(Forgotten { stand_in, games }))
    }

    /// Deletes the finished games that began before `time`, and the guests who are then left
    /// without a game. Returns how many games it has deleted.
    pub fn prune(&mut self, time: SystemTime) -> Result<usize, Failure> {
        let db = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let sql = "DELETE FROM games WHERE reason NOT NULL AND started_at < ?";
        let games = db.execute(sql, [rows::seconds(time)])?;
        db.execute_batch(include_str!("prune.sql"))?;
        db.commit()?;
        Ok(games)
    }

    /// Rewrites the file, so that it holds nothing of what was deleted.
    pub fn compact(&mut self) -> Result<(), Failure> {
        Ok(self.db.execute_batch("VACUUM")?)
    }
}

fn make_up_name(db: &Connection) -> Result<Name> {
    loop {
        let sql = "UPDATE counters SET guests = guests + 1 RETURNING guests";
        let name = Name::guest(db.query_one(sql, [], |row| row.get(0))?);
        if read::player_named(db, &name)?.is_none() {
            return Ok(name);
        }
    }
}
