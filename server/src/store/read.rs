//! Single accounts and games, and what a starting server needs.

use std::collections::BTreeSet;

use rusqlite::{Connection, OptionalExtension, Result};
use ttt_protocol::internal::{ByMark, Name, NameKey};
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::GameId;

use super::rows::{self, select_accounts, select_games};
use crate::manager::{Account, GameRecord, PlayerId, Saved, StoredGame};

pub(super) fn saved(db: &Connection) -> Result<Saved> {
    let running: Vec<GameRecord> = db
        .prepare(select_games!("WHERE reason IS NULL ORDER BY id"))?
        .query_map([], rows::game)?
        .collect::<Result<_>>()?;

    let mut players: BTreeSet<PlayerId> =
        running.iter().flat_map(|game| game.seats).map(|seat| seat.player).collect();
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
    record.map(|record| with_accounts(db, record)).transpose()
}

pub(super) fn with_accounts(db: &Connection, record: GameRecord) -> Result<StoredGame> {
    let x = account(db, record.seats.x.player)?;
    let o = account(db, record.seats.o.player)?;
    Ok(StoredGame { record, accounts: ByMark { x, o } })
}
