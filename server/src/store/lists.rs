//! Pages of games, and the leaderboard. A damaged row is passed over, and the next takes its place.

use rusqlite::{Connection, Result, Rows, Transaction};
use skillratings::glicko2::Glicko2Rating;
use ttt_protocol::internal::{Name, Rating};
use ttt_protocol::wire::{GameId, Kind, Variant};

use super::damage::unless_damaged;
use super::history::{ListError, history};
use super::moves::variant_column;
use super::read::{self, AccountCache};
use super::rows::{self, AFTER_ALL, select_games};
use super::tournaments::{self, StoredTournament};
use crate::limits;
use crate::manager::{Account, PlayerId, StoredGame, TournamentCode};

/// The database as it stood at one moment, so that a page agrees with itself.
pub struct Snapshot<'a>(Transaction<'a>);

/// Which games to list, highest number first.
pub struct GameFilter {
    pub variant: Variant,
    /// Running games instead of finished ones.
    pub live: bool,
    pub player: Option<Name>,
    pub before: Option<GameId>,
    pub limit: usize,
}

impl<'a> Snapshot<'a> {
    pub(super) fn of(db: &'a Connection) -> Result<Self> {
        db.unchecked_transaction().map(Self)
    }

    /// The names that have played a rated game, best first. Provisional ratings come last, since a
    /// few staged games can make one as high as anybody likes.
    pub fn leaderboard(
        &self,
        variant: Variant,
        kind: Option<Kind>,
        limit: usize,
    ) -> Result<Vec<Account>> {
        let mut best = Vec::new();
        let mut rows_read = 0;
        while best.len() < limit {
            // Each round is a scan, so they grow quickly if there are damaged rows to make up for.
            let wanted = limit.max(4 * rows_read);
            let ids = self.ranked(variant, kind, rows_read, wanted)?;
            rows_read += ids.len();
            for &id in &ids {
                if best.len() < limit {
                    best.extend(unless_damaged(read::account(&self.0, id))?);
                }
            }
            if ids.len() < wanted {
                break;
            }
        }
        Ok(best)
    }

    pub fn account_named(&self, name: &Name) -> Result<Option<Account>> {
        read::player_named(&self.0, name)?.map(|id| read::account(&self.0, id)).transpose()
    }

    /// The place of a name that has played a rated game, on the leaderboard of its kind.
    pub fn rank(&self, account: &Account, variant: Variant) -> Result<u64> {
        let stats = account.stats[variant];
        let standings = rows::standings_table(variant);
        let mut select = self.0.prepare_cached(&format!(
            "SELECT 1 + count(*) FROM {standings}
             WHERE player > 0 AND (wins OR draws OR losses) AND human = ?1
               AND (deviation >= ?2, -rating, player) < (?3 >= ?2, -?4, ?5)"
        ))?;
        let Glicko2Rating { deviation, rating, .. } = stats.glicko;
        let is_human = stats.kind == Kind::Human;
        let values = (is_human, provisional_deviation(), deviation, rating, account.id.0);
        select.query_one(values, |row| row.get(0))
    }

    #[cfg(test)]
    pub fn game(&self, game: GameId) -> Result<Option<crate::manager::GameRecord>> {
        read::game(&self.0, game)
    }

    pub fn tournament(&self, code: TournamentCode) -> Result<Option<StoredTournament>> {
        tournaments::read(&self.0, code)
    }

    pub fn games(&self, filter: &GameFilter) -> Result<Vec<StoredGame>, ListError> {
        let db = &self.0;
        let before = filter.before.unwrap_or(AFTER_ALL).min(AFTER_ALL);
        let player = match &filter.player {
            Some(name) => match read::player_named(db, name)? {
                Some(player) => Some(player),
                None => return Ok(Vec::new()),
            },
            None => None,
        };
        let variant = variant_column(filter.variant);
        if filter.live {
            let mut select = db.prepare_cached(select_games!(
                indexed by "running_games",
                "WHERE reason IS NULL AND id < ?1 AND (?2 IS NULL OR ?2 IN (x, o)) AND variant = ?3
                 ORDER BY id DESC"
            ))?;
            Ok(page(db, select.query((before.0, player.map(|id| id.0), variant))?, filter.limit)?)
        } else if let Some(player) = player {
            history(db, player, filter.variant, before, filter.limit)
        } else {
            let mut select = db.prepare_cached(finished_games_query(filter.variant))?;
            Ok(page(db, select.query([before.0])?, filter.limit)?)
        }
    }

    /// An index by rating would cost every game two more writes; a scan costs only the askers.
    fn ranked(
        &self,
        variant: Variant,
        kind: Option<Kind>,
        skipped: usize,
        count: usize,
    ) -> Result<Vec<PlayerId>> {
        let standings = rows::standings_table(variant);
        let mut select = self.0.prepare_cached(&format!(
            "SELECT player FROM {standings}
             WHERE player > 0 AND (wins OR draws OR losses) AND (?1 IS NULL OR human = ?1)
             ORDER BY deviation >= ?2, rating DESC, player LIMIT ?3 OFFSET ?4"
        ))?;
        let is_human = kind.map(|kind| kind == Kind::Human);
        let values = (is_human, provisional_deviation(), count, skipped);
        select.query_map(values, |row| row.get(0).map(PlayerId))?.collect()
    }
}

/// SQLite uses the index `ultimate_games` only if the query itself says which variant it wants.
fn finished_games_query(variant: Variant) -> &'static str {
    if variant == Variant::Ultimate {
        select_games!("WHERE variant = 1 AND reason NOT NULL AND id < ? ORDER BY id DESC")
    } else {
        select_games!("WHERE variant = 0 AND reason NOT NULL AND id < ? ORDER BY id DESC")
    }
}

/// The lowest stored deviation that is provisional, since it is rounded before it is judged.
fn provisional_deviation() -> f64 {
    f64::from(Rating::SETTLED_DEVIATION) + 0.5
}

fn page(db: &Connection, mut games: Rows<'_>, limit: usize) -> Result<Vec<StoredGame>> {
    let mut accounts = AccountCache::new(db);
    let mut page = Vec::new();
    let mut damaged = 0;
    while page.len() < limit
        && damaged < limits::SKIPPED_GAMES
        && let Some(row) = games.next()?
    {
        match unless_damaged(rows::game(row).and_then(|game| accounts.of_game(&game)))? {
            Some(game) => page.push(game),
            None => damaged += 1,
        }
    }
    Ok(page)
}
