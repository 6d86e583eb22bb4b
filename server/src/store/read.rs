//! Single accounts and games, and what a starting server needs.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::time::SystemTime;

use rusqlite::{Connection, OptionalExtension, Params, Result};
use ttt_protocol::internal::{AnyLevel, ByMark, Name, NameKey};
use ttt_protocol::wire::{GameId, Variant};

use super::damage::{damage, unless_damaged};
use super::moves::variant_column;
use super::rows::{self, HIGHEST_NUMBER, select_games};
use super::tournaments;
use crate::limits;
use crate::manager::{Account, GameRecord, PlayerId, PlayerStats, Saved, StoredGame};

/// Reads each account once, however many games it has played.
pub(super) struct AccountCache<'a> {
    db: &'a Connection,
    known: HashMap<PlayerId, Account>,
}

impl<'a> AccountCache<'a> {
    pub fn new(db: &'a Connection) -> Self {
        Self { db, known: HashMap::new() }
    }

    pub fn of_game(&mut self, record: &GameRecord) -> Result<StoredGame> {
        let x = self.get(record.seats.x.player)?;
        let o = self.get(record.seats.o.player)?;
        Ok(StoredGame { record: *record, accounts: ByMark { x, o } })
    }

    fn get(&mut self, id: PlayerId) -> Result<Account> {
        Ok(match self.known.entry(id) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(unknown) => unknown.insert(account(self.db, id)?).clone(),
        })
    }
}

pub(super) fn saved(db: &Connection, now: SystemTime) -> Result<Saved> {
    let running: Vec<GameRecord> = db
        .prepare(select_games!("WHERE reason IS NULL ORDER BY id"))?
        .query_map([], rows::game)?
        .collect::<Result<_>>()?;

    let mut players: BTreeSet<PlayerId> =
        running.iter().flat_map(|game| game.seats).map(|seat| seat.player).collect();
    for level in AnyLevel::ALL {
        let house = account_with_key(db, &Name::house(level).key())?;
        players.extend(house.map(|account| account.id));
    }
    let accounts = players.into_iter().map(|id| account(db, id)).collect::<Result<_>>()?;

    let mut unfinished = Vec::new();
    for code in tournaments::unfinished(db)? {
        unfinished.extend(tournaments::read(db, code)?.map(|stored| stored.record));
    }

    let counter = |sql| db.query_one(sql, [], |row| row.get::<_, u64>(0));
    Ok(Saved {
        running,
        series: recent_series_games(db, now)?,
        tournaments: unfinished,
        accounts,
        last_game: GameId(
            highest(db, "games", "id")?.max(counter("SELECT deleted_game FROM counters")?),
        ),
        last_player: PlayerId(
            highest(db, "players", "id")?.max(counter("SELECT deleted_player FROM counters")?),
        ),
        made_up_names: counter("SELECT guests FROM counters")?,
    })
}

/// The last game of each two names whose series has not lapsed. A damaged row costs its series.
/// So does an end far in the future, after which it would never lapse.
fn recent_series_games(db: &Connection, now: SystemTime) -> Result<Vec<GameRecord>> {
    let period = [now - limits::SERIES_TIME, now + limits::SERIES_TIME].map(rows::seconds);
    let mut select = db.prepare(select_games!(
        "WHERE id IN (SELECT max(id) FROM terms INDEXED BY series_games CROSS JOIN games ON id = game
                      WHERE ended_at BETWEEN ? AND ? AND reason NOT NULL
                      GROUP BY min(x, o), max(x, o))
         ORDER BY id"
    ))?;
    let games = select.query_map(period, rows::game)?;
    games.map(unless_damaged).filter_map(Result::transpose).collect()
}

/// The highest number in a column that is no damage, or 0.
pub(super) fn highest(db: &Connection, table: &str, column: &str) -> Result<u64> {
    let sql =
        format!("SELECT coalesce(max({column}), 0) FROM {table} WHERE {column} BETWEEN 0 AND ?");
    db.query_one(&sql, [HIGHEST_NUMBER], |row| row.get(0))
}

/// The id of the row that holds `name`, even if that row is damaged.
pub(super) fn player_named(db: &Connection, name: &Name) -> Result<Option<PlayerId>> {
    let mut select =
        db.prepare_cached("SELECT id FROM players WHERE key IN (?1, ?2) ORDER BY key = ?1 DESC")?;
    let keys = [name.exact_key(), name.key()];
    select
        .query_row(keys.each_ref().map(NameKey::as_str), |row| row.get("id").map(PlayerId))
        .optional()
}

pub(super) fn account_with_key(db: &Connection, key: &NameKey) -> Result<Option<Account>> {
    find_account(db, "SELECT id, name, key, token_hash FROM players WHERE key = ?", [key.as_str()])
}

pub(super) fn account_with_id(db: &Connection, id: PlayerId) -> Result<Option<Account>> {
    find_account(db, "SELECT id, name, key, token_hash FROM players WHERE id = ?", [id.0])
}

fn find_account(db: &Connection, sql: &str, values: impl Params) -> Result<Option<Account>> {
    let found = db.prepare_cached(sql)?.query_one(values, rows::account).optional()?;
    let Some(mut account) = found else { return Ok(None) };
    let id = account.id;
    let no_row = || damage(format!("player {} has no row in standings", id.0));
    account.stats.classic = stats(db, id, Variant::Classic)?.ok_or_else(no_row)?;
    account.stats.ultimate = stats(db, id, Variant::Ultimate)?.unwrap_or_default();
    Ok(Some(account))
}

fn stats(db: &Connection, player: PlayerId, variant: Variant) -> Result<Option<PlayerStats>> {
    let standings = rows::standings_table(variant);
    let mut select = db.prepare_cached(&format!(
        "SELECT rating, deviation, volatility, human, wins, draws, losses, last_game
         FROM {standings} WHERE player = ?"
    ))?;
    select.query_one([player.0], rows::stats).optional()
}

/// An account that another row names, so that its absence is damage.
pub(super) fn account(db: &Connection, id: PlayerId) -> Result<Account> {
    account_with_id(db, id)?.ok_or_else(|| damage(format!("player {} has no row in players", id.0)))
}

pub(super) fn game(db: &Connection, id: GameId) -> Result<Option<GameRecord>> {
    db.prepare_cached(select_games!("WHERE id = ?"))?.query_one([id.0], rows::game).optional()
}

pub(super) fn stored_game(db: &Connection, id: GameId) -> Result<Option<StoredGame>> {
    game(db, id)?.map(|record| AccountCache::new(db).of_game(&record)).transpose()
}

/// It scans the games, and so does not depend on the player's own rows.
pub(super) fn newest_game_of(
    db: &Connection,
    player: PlayerId,
    variant: Variant,
) -> Result<Option<GameId>> {
    let sql = "SELECT max(id) AS id FROM games WHERE id > 0 AND ? IN (x, o) AND variant = ?";
    db.query_one(sql, (player.0, variant_column(variant)), |row| rows::game_id(row, "id"))
}
