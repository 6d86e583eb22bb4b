//! Single accounts and games, and what a starting server needs.

use std::collections::{BTreeSet, HashMap};

use rusqlite::{Connection, OptionalExtension, Result};
use ttt_protocol::internal::{Name, NameKey};
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::GameId;

use super::rows::{self, select_accounts, select_games};
use crate::manager::{Account, GameRecord, PlayerId, Saved, StoredGame};

pub(super) fn saved(db: &Connection) -> Result<Saved> {
    let running: Vec<GameRecord> = db
        .prepare(select_games!("WHERE reason IS NULL ORDER BY id"))?
        .query_map([], rows::game)?
        .collect::<Result<_>>()?;

    let mut players = players_of(&running);
    for &level in Level::ALL {
        let house = account_named(db, &Name::house(level).key())?;
        players.extend(house.map(|account| account.id));
    }
    let accounts = players.into_iter().map(|id| account(db, id)).collect::<Result<_>>()?;

    let number = |sql| db.query_one(sql, [], |row| row.get(0));
    Ok(Saved {
        running,
        accounts,
        last_game: GameId(number("SELECT coalesce(max(id), 0) FROM games")?),
        last_player: PlayerId(number("SELECT coalesce(max(id), 0) FROM players")?),
        made_up_names: number("SELECT guests FROM counters")?,
    })
}

pub(super) fn account_named(db: &Connection, name: &NameKey) -> Result<Option<Account>> {
    let mut select = db.prepare_cached(select_accounts!("WHERE key = ?"))?;
    select.query_one([name.as_str()], rows::account).optional()
}

pub(super) fn account(db: &Connection, id: PlayerId) -> Result<Account> {
    db.prepare_cached(select_accounts!("WHERE id = ?"))?.query_one([id.0], rows::account)
}

pub(super) fn game(db: &Connection, id: GameId) -> Result<GameRecord> {
    db.prepare_cached(select_games!("WHERE id = ?"))?.query_one([id.0], rows::game)
}

pub(super) fn stored_game(db: &Connection, id: GameId) -> Result<Option<StoredGame>> {
    let record = game(db, id).optional()?;
    Ok(with_accounts(db, record.as_slice())?.pop())
}

/// Each account is read once, however many of the games it has played.
pub(super) fn with_accounts(db: &Connection, games: &[GameRecord]) -> Result<Vec<StoredGame>> {
    let mut accounts = HashMap::new();
    for id in players_of(games) {
        accounts.insert(id, account(db, id)?);
    }
    let stored = |&record: &GameRecord| StoredGame {
        record,
        accounts: record.seats.map(|seat| accounts[&seat.player].clone()),
    };
    Ok(games.iter().map(stored).collect())
}

fn players_of(games: &[GameRecord]) -> BTreeSet<PlayerId> {
    games.iter().flat_map(|game| game.seats).map(|seat| seat.player).collect()
}
