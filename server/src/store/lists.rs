//! Pages of games, and the leaderboard.

use rusqlite::{Connection, Result, Transaction};
use ttt_protocol::internal::NameKey;
use ttt_protocol::wire::GameId;

use super::read;
use super::rows::{self, select_games};
use crate::limits;
use crate::manager::{Account, GameRecord, PlayerId, StoredGame};

/// Above every game's number.
const AFTER_ALL: GameId = GameId(1 << 53);

/// The database as it stood at one moment, so that a page agrees with itself.
pub struct Snapshot<'a>(Transaction<'a>);

/// Which games to list, highest number first.
pub struct GameFilter {
    /// Running games instead of finished ones.
    pub live: bool,
    pub player: Option<NameKey>,
    pub before: Option<GameId>,
    pub limit: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error(
        "a query may pass over {} games; set `before` to one of this player's own",
        limits::SKIPPED_GAMES
    )]
    TooFarBack,
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
}

impl<'a> Snapshot<'a> {
    pub(super) fn of(db: &'a Connection) -> Result<Self> {
        db.unchecked_transaction().map(Self)
    }

    /// The names that have played a rated game, best first.
    ///
    /// An index by rating would cost every game two more writes; a scan costs only the asker.
    pub fn leaderboard(&self, limit: u32) -> Result<Vec<Account>> {
        let mut best = self.0.prepare_cached(
            "SELECT player FROM standings WHERE wins OR draws OR losses
             ORDER BY rating DESC, player LIMIT ?",
        )?;
        let ids = best.query_map([limit], |row| row.get("player").map(PlayerId))?;
        ids.map(|id| read::account(&self.0, id?)).collect()
    }

    pub fn games(&self, filter: &GameFilter) -> Result<Vec<StoredGame>, ListError> {
        let db = &self.0;
        let before = filter.before.unwrap_or(AFTER_ALL).min(AFTER_ALL);
        let player = match &filter.player {
            Some(name) => match read::account_named(db, name)? {
                Some(account) => Some(account),
                None => return Ok(Vec::new()),
            },
            None => None,
        };
        let page = if filter.live {
            running(db, player.map(|account| account.id), before, filter.limit)?
        } else if let Some(account) = player {
            history(db, &account, before, filter.limit)?
        } else {
            finished(db, before, filter.limit)?
        };
        Ok(read::with_accounts(db, &page)?)
    }
}

fn running(
    db: &Connection,
    player: Option<PlayerId>,
    before: GameId,
    limit: u32,
) -> Result<Vec<GameRecord>> {
    let mut select = db.prepare_cached(select_games!(
        "INDEXED BY running_games
         WHERE reason IS NULL AND id < ?1 AND (?2 IS NULL OR ?2 IN (x, o))
         ORDER BY id DESC LIMIT ?3"
    ))?;
    select.query_map((before.0, player.map(|id| id.0), limit), rows::game)?.collect()
}

fn finished(db: &Connection, before: GameId, limit: u32) -> Result<Vec<GameRecord>> {
    let mut select = db.prepare_cached(select_games!(
        "WHERE reason NOT NULL AND id < ? ORDER BY id DESC LIMIT ?"
    ))?;
    select.query_map((before.0, limit), rows::game)?.collect()
}

/// Follows the links between a player's games back from `before`.
fn history(
    db: &Connection,
    player: &Account,
    before: GameId,
    limit: u32,
) -> Result<Vec<GameRecord>, ListError> {
    let newest = player.stats.last_game;
    let mut next = match newest {
        Some(game) if game >= before => own_game_near(db, player.id, before)?.or(newest),
        _ => newest,
    };
    let mut page = Vec::new();
    let mut skipped = 0;
    while let Some(id) = next
        && page.len() < limit as usize
    {
        let game = read::game(db, id)?;
        let own_seat = game.seats.into_iter().find(|seat| seat.player == player.id);
        next = own_seat.and_then(|seat| seat.previous);
        if id < before && game.ending.is_some() {
            page.push(game);
        } else if skipped == limits::SKIPPED_GAMES {
            return Err(ListError::TooFarBack);
        } else {
            skipped += 1;
        }
    }
    Ok(page)
}

/// A game of the player at or soon after `from`, which saves walking down from the newest.
fn own_game_near(db: &Connection, player: PlayerId, from: GameId) -> Result<Option<GameId>> {
    let mut select = db.prepare_cached(
        "SELECT min(id) AS id FROM games WHERE id BETWEEN ?1 AND ?1 + 10000 AND ?2 IN (x, o)",
    )?;
    select.query_one((from.0, player.0), |row| rows::game_id(row, "id"))
}
