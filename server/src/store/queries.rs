//! Pages of games and of the leaderboard.

use rusqlite::{Connection, OptionalExtension};
use ttt_protocol::internal::{ByMark, NameKey, Results};
use ttt_protocol::wire::{Code, GameId, GameSummary, Problem, Profile, ServerMessage, Standing};

use super::{Result, rows};
use crate::limits;
use crate::manager::{Game, PlayerId, Query, Sitter, rounded};

/// Above every game's number.
const AFTER_ALL: GameId = GameId(1 << 53);

/// A connection for queries, to be used on another thread than the writer.
pub struct Reader(pub(super) Connection);

impl Reader {
    pub fn answer(&self, query: &Query) -> ServerMessage {
        answer(&self.0, query)
    }
}

pub(super) fn answer(db: &Connection, query: &Query) -> ServerMessage {
    // One snapshot for the whole page.
    let page = db.unchecked_transaction().and_then(|snapshot| match query {
        Query::Leaderboard { limit } => leaderboard(&snapshot, *limit),
        Query::Games { live, player, before, limit } => {
            let before = before.unwrap_or(AFTER_ALL).min(AFTER_ALL);
            games(&snapshot, *live, player.as_ref(), before, *limit)
        }
    });
    page.unwrap_or_else(|error| {
        let why = format!("the database could not be read ({error}); tell the server's operator");
        ServerMessage::Error(Problem::new(Code::Internal, why))
    })
}

pub(super) fn game(db: &Connection, id: GameId) -> Result<Option<(Game, ByMark<Profile>)>> {
    row(db, id).optional()?.map(|game| Ok((game, profiles(db, &game)?))).transpose()
}

/// An index by rating would cost every game two more writes; a scan costs only the asker.
fn leaderboard(db: &Connection, limit: u32) -> Result<ServerMessage> {
    let mut best = db.prepare_cached(
        "SELECT name, human, rating, deviation, wins, draws, losses
         FROM (SELECT player AS best FROM standings WHERE wins OR draws OR losses
               ORDER BY rating DESC, player LIMIT ?)
         CROSS JOIN standings ON player = best CROSS JOIN players ON id = best
         ORDER BY rating DESC, player",
    )?;
    let players = best.query_map([limit], |row| {
        let rated = rounded(row.get(2)?, row.get(3)?);
        let results = Results { wins: row.get(4)?, draws: row.get(5)?, losses: row.get(6)? };
        Ok(Standing::new(row.get(0)?, rows::kind(row, 1)?, rated, results))
    })?;
    players.collect::<Result<_>>().map(ServerMessage::leaderboard)
}

fn games(
    db: &Connection,
    live: bool,
    name: Option<&NameKey>,
    before: GameId,
    limit: u32,
) -> Result<ServerMessage> {
    let player = match name.map(|name| find_player(db, name)).transpose()? {
        Some(None) => return Ok(ServerMessage::games(Vec::new())),
        found => found.flatten(),
    };
    let page = match player {
        _ if live => running(db, player.map(|(id, _)| id), before, limit)?,
        None => finished(db, before, limit)?,
        Some((id, last_game)) => match history(db, id, last_game, before, limit)? {
            Some(page) => page,
            None => return Ok(too_far_back()),
        },
    };
    let summary = |game: &Game| {
        let started_at = humantime::format_rfc3339_seconds(game.started_at).to_string();
        Ok(GameSummary::new(game.id, profiles(db, game)?, game.moves, game.ending, started_at))
    };
    page.iter().map(summary).collect::<Result<_>>().map(ServerMessage::games)
}

fn too_far_back() -> ServerMessage {
    let why = format!(
        "a query may pass over {} games; set `before` to one of this player's own",
        limits::SKIPPED_GAMES
    );
    ServerMessage::Error(Problem::new(Code::Limit, why))
}

fn running(
    db: &Connection,
    player: Option<PlayerId>,
    before: GameId,
    limit: u32,
) -> Result<Vec<Game>> {
    db.prepare_cached(
        "SELECT * FROM games INDEXED BY running_games
         WHERE reason IS NULL AND id < ?1 AND (?2 IS NULL OR ?2 IN (x, o))
         ORDER BY id DESC LIMIT ?3",
    )?
    .query_map((before.0, player.map(|id| id.0), limit), rows::game)?
    .collect()
}

fn finished(db: &Connection, before: GameId, limit: u32) -> Result<Vec<Game>> {
    db.prepare_cached(
        "SELECT * FROM games WHERE reason NOT NULL AND id < ? ORDER BY id DESC LIMIT ?",
    )?
    .query_map((before.0, limit), rows::game)?
    .collect()
}

/// Follows a player's links back from `before`. `None` if the page is too far to walk to.
fn history(
    db: &Connection,
    player: PlayerId,
    last_game: Option<GameId>,
    before: GameId,
    limit: u32,
) -> Result<Option<Vec<Game>>> {
    let mut next = match last_game {
        Some(last) if last >= before => own_game_near(db, player, before)?.or(last_game),
        _ => last_game,
    };
    let (mut page, mut skipped) = (Vec::new(), 0);
    while let Some(id) = next
        && page.len() < limit as usize
    {
        let game = row(db, id)?;
        next =
            game.sitters.find(|own| own.player == player).and_then(|me| game.sitters[me].previous);
        if id < before && game.ending.is_some() {
            page.push(game);
        } else if skipped == limits::SKIPPED_GAMES {
            return Ok(None);
        } else {
            skipped += 1;
        }
    }
    Ok(Some(page))
}

/// A game of the player at or soon after `from`, which saves walking down from the newest.
fn own_game_near(db: &Connection, player: PlayerId, from: GameId) -> Result<Option<GameId>> {
    db.prepare_cached(
        "SELECT min(id) FROM games WHERE id BETWEEN ?1 AND ?1 + 10000 AND ?2 IN (x, o)",
    )?
    .query_one((from.0, player.0), |row| rows::game_id(row, 0))
}

fn row(db: &Connection, id: GameId) -> Result<Game> {
    db.prepare_cached("SELECT * FROM games WHERE id = ?")?.query_one([id.0], rows::game)
}

fn find_player(db: &Connection, name: &NameKey) -> Result<Option<(PlayerId, Option<GameId>)>> {
    db.prepare_cached(
        "SELECT id, last_game FROM players JOIN standings ON player = id WHERE key = ?",
    )?
    .query_one([name.as_str()], |row| Ok((PlayerId(row.get(0)?), rows::game_id(row, 1)?)))
    .optional()
}

fn profiles(db: &Connection, game: &Game) -> Result<ByMark<Profile>> {
    let mut by_id = db.prepare_cached(
        "SELECT name, rating, deviation FROM players JOIN standings ON player = id WHERE id = ?",
    )?;
    let mut profile = |Sitter { player, kind, claimed, .. }| {
        by_id.query_one([player.0], |row| {
            let rated = rounded(row.get(1)?, row.get(2)?);
            Ok(Profile::new(row.get(0)?, kind, claimed.then_some(rated)))
        })
    };
    Ok(ByMark { x: profile(game.sitters.x)?, o: profile(game.sitters.o)? })
}
