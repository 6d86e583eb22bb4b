//! The database. All SQL is in this module, and the schema is in `migrations/`.

mod checkpointer;
mod file;
mod queries;
mod rows;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use rusqlite::{Connection, OptionalExtension, params};
use ttt_protocol::internal::{Name, NameKey};
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::{GameId, Kind};

use self::checkpointer::Checkpointer;
pub use self::file::OpenError;
pub use self::queries::Reader;
use crate::manager::{Account, Changes, Found, Game, PlayerId, Query, Saved, Standing, Wanted};

pub type Error = rusqlite::Error;
type Result<T, E = Error> = std::result::Result<T, E>;

/// The path that keeps everything in memory, and nothing after the server stops.
pub const IN_MEMORY: &str = ":memory:";

/// The one writer of a database.
pub struct Store {
    // Dropped in this order: the last connection to close folds the WAL in, still under the lock.
    checkpointer: Option<Checkpointer>,
    db: Connection,
    _lock: Option<File>,
}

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
        let running: Vec<Game> = self
            .db
            .prepare("SELECT * FROM games WHERE reason IS NULL ORDER BY id")?
            .query_map([], rows::game)?
            .collect::<Result<_>>()?;

        let sitters = running.iter().flat_map(|game| [game.sitters.x, game.sitters.o]);
        let players: BTreeSet<_> = sitters.map(|sitter| sitter.player).collect();
        let mut by_id = self.db.prepare(concat!(rows::select_account!(), "WHERE id = ?"))?;
        let mut accounts: Vec<_> = players
            .iter()
            .map(|id| by_id.query_one([id.0], rows::account))
            .collect::<Result<_>>()?;
        for &level in Level::ALL {
            let house = self.account(&Name::house(level).key())?;
            accounts.extend(house.filter(|house| !players.contains(&house.id)));
        }

        let number = |sql| self.db.query_one(sql, [], |row| row.get(0));
        Ok(Saved {
            running,
            accounts,
            last_game: GameId(number("SELECT coalesce(max(id), 0) FROM games")?),
            last_player: PlayerId(number("SELECT coalesce(max(id), 0) FROM players")?),
            guests: number("SELECT guests FROM counters")?,
        })
    }

    pub fn find(&self, wanted: &Wanted) -> Result<Found> {
        let found = match wanted {
            Wanted::Account(key) => self.account(key)?.map(Box::new).map(Found::Account),
            Wanted::Game(id) => queries::game(&self.db, *id)?.map(Box::new).map(Found::Game),
        };
        Ok(found.unwrap_or(Found::Nothing))
    }

    /// Answers a query on the writer's thread, for a database that has no [`Reader`].
    pub fn answer(&self, query: &Query) -> ttt_protocol::wire::ServerMessage {
        queries::answer(&self.db, query)
    }

    /// Stores all of `changes` or none. After an error the store must not be used again.
    pub fn commit(&mut self, changes: &Changes) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        self.db.prepare_cached("BEGIN IMMEDIATE")?.raw_execute()?;
        self.write_accounts(&changes.accounts)?;
        self.write_started(&changes.started)?;
        self.write_played(&changes.played)?;
        self.write_standings(&changes.standings)?;
        if let Some(guests) = changes.guests {
            self.db.prepare_cached("UPDATE counters SET guests = ?")?.execute([guests])?;
        }
        self.db.prepare_cached("COMMIT")?.raw_execute()?;
        if let Some(checkpointer) = &self.checkpointer {
            checkpointer.wake();
        }
        Ok(())
    }

    fn account(&self, key: &NameKey) -> Result<Option<Account>> {
        let mut by_key =
            self.db.prepare_cached(concat!(rows::select_account!(), "WHERE key = ?"))?;
        by_key.query_one([key.as_str()], rows::account).optional()
    }

    /// Runs `sql` for each item, preparing it once.
    fn each<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        sql: &str,
        run: impl Fn(&mut rusqlite::Statement<'_>, T) -> Result<usize>,
    ) -> Result<()> {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() {
            let mut statement = self.db.prepare_cached(sql)?;
            for item in items {
                run(&mut statement, item)?;
            }
        }
        Ok(())
    }

    fn write_accounts(&self, accounts: &[Account]) -> Result<()> {
        let sql = "INSERT INTO players VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT (id) DO UPDATE SET name = ?2, token_hash = ?4";
        self.each(accounts, sql, |upsert, Account { id, name, token_hash, .. }| {
            upsert.execute(params![id.0, name.text(), name.key().as_str(), token_hash])
        })
    }

    fn write_standings(&self, standings: &[(PlayerId, Standing)]) -> Result<()> {
        let sql = "REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
        self.each(standings, sql, |replace, (id, standing)| {
            let Standing { rating, kind, wins, draws, losses, last_game } = standing;
            replace.execute(params![
                id.0,
                rating.rating,
                rating.deviation,
                rating.volatility,
                *kind == Kind::Human,
                wins,
                draws,
                losses,
                last_game.map(|game| game.0),
            ])
        })
    }

    fn write_started(&self, games: &[Game]) -> Result<()> {
        let sql = "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        self.each(games, sql, |insert, game| {
            let (x, o) = (game.sitters.x, game.sitters.o);
            let (winner, reason) = rows::ending_codes(game.ending);
            insert.execute(params![
                game.id.0,
                rows::seconds(game.started_at),
                x.player.0,
                x.kind == Kind::Human,
                x.claimed,
                x.previous.map(|game| game.0),
                o.player.0,
                o.kind == Kind::Human,
                o.claimed,
                o.previous.map(|game| game.0),
                rows::digits(game.moves),
                winner,
                reason,
            ])
        })
    }

    fn write_played(&self, games: &[Game]) -> Result<()> {
        // Setting `reason`, even to what it was, would rewrite a page of `running_games` too.
        let sql = "UPDATE games SET moves = ?2 WHERE id = ?1";
        self.each(games.iter().filter(|game| game.ending.is_none()), sql, |update, game| {
            update.execute((game.id.0, rows::digits(game.moves)))
        })?;
        let sql = "UPDATE games SET moves = ?2, winner = ?3, reason = ?4 WHERE id = ?1";
        self.each(games.iter().filter(|game| game.ending.is_some()), sql, |update, game| {
            let (winner, reason) = rows::ending_codes(game.ending);
            update.execute((game.id.0, rows::digits(game.moves), winner, reason))
        })
    }
}
