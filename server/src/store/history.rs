//! One player's finished games of one variant, by the links between them.

use rusqlite::{Connection, Result};
use ttt_protocol::wire::{GameId, Variant};

use super::damage::unless_damaged;
use super::moves::variant_column;
use super::read::{self, AccountCache};
use super::rows::{self, AFTER_ALL, select_games};
use crate::limits;
use crate::manager::{GameRecord, PlayerId, SeatRecord, StoredGame};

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

/// A walk down one player's games, which passes over those that are damaged.
struct Walk<'a> {
    db: &'a Connection,
    player: PlayerId,
    variant: Variant,
    /// Where the last link leads.
    link: Option<GameId>,
    /// The games still to come have lower numbers.
    below: GameId,
}

/// A page of the player's finished games with numbers below `before`.
pub(super) fn history(
    db: &Connection,
    player: PlayerId,
    variant: Variant,
    before: GameId,
    limit: usize,
) -> Result<Vec<StoredGame>, ListError> {
    let newest = read::account(db, player)?.stats[variant].last_game;
    let mut walk = Walk { db, player, variant, link: newest, below: AFTER_ALL };
    if newest.is_some_and(|newest| newest >= before) {
        walk.link = walk.own_game_near(before)?.or(newest);
    }
    let mut accounts = AccountCache::new(db);
    let mut page = Vec::new();
    let mut skipped = 0;
    while page.len() < limit
        && let Some(game) = walk.next()?
    {
        let is_listed = game.id < before && game.ending.is_some();
        if is_listed && let Some(game) = unless_damaged(accounts.of_game(&game))? {
            page.push(game);
        } else if skipped == limits::SKIPPED_GAMES {
            return Err(ListError::TooFarBack);
        } else {
            skipped += 1;
        }
    }
    Ok(page)
}

impl Walk<'_> {
    fn next(&mut self) -> Result<Option<GameRecord>> {
        let Some(link) = self.link else { return Ok(None) };
        let linked = unless_damaged(read::game(self.db, link))?.flatten();
        let game = match linked.filter(|game| game.id < self.below && self.seat_in(game).is_some())
        {
            Some(game) => Some(game),
            None => self.search()?,
        };
        self.link = game.and_then(|game| self.seat_in(&game)?.previous);
        self.below = game.map_or(self.below, |game| game.id);
        Ok(game)
    }

    fn seat_in(&self, game: &GameRecord) -> Option<SeatRecord> {
        let own = game.seats.into_iter().find(|seat| seat.player == self.player);
        own.filter(|_| game.variant() == self.variant)
    }

    /// Finds the next game where the link to it is broken.
    fn search(&self) -> Result<Option<GameRecord>> {
        let mut select = self.db.prepare_cached(select_games!(
            "WHERE id < ? AND ? IN (x, o) AND variant = ? ORDER BY id DESC"
        ))?;
        let values = (self.below.0, self.player.0, variant_column(self.variant));
        let games = select.query_map(values, rows::game)?;
        games.map(unless_damaged).find_map(Result::transpose).transpose()
    }

    /// A game of the player at or soon after `from`, which saves walking down from the newest.
    fn own_game_near(&self, from: GameId) -> Result<Option<GameId>> {
        let mut select = self.db.prepare_cached(
            "SELECT min(id) AS id FROM games
             WHERE id BETWEEN ?1 AND ?1 + 10000 AND ?2 IN (x, o) AND variant = ?3",
        )?;
        let values = (from.0, self.player.0, variant_column(self.variant));
        select.query_one(values, |row| rows::game_id(row, "id"))
    }
}
