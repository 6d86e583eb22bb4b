//! Stores one batch of changes.

use std::sync::LazyLock;

use rusqlite::{Connection, Result, Statement, params};
use ttt_protocol::internal::{ByMark, ByVariant, VARIANTS, milliseconds};
use ttt_protocol::wire::{Kind, Variant};

use super::moves::{move_columns, variant_column};
use super::{read, rows, tournaments};
use crate::manager::{Account, Changes, GameRecord, PlayerId, PlayerStats, TournamentCode};

static REPLACE_STATS: LazyLock<ByVariant<String>> = LazyLock::new(|| {
    ByVariant::from_fn(|variant| {
        let standings = rows::standings_table(variant);
        format!(
            "REPLACE INTO {standings}
                 (player, rating, deviation, volatility, human, wins, draws, losses, last_game)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        )
    })
});

/// `BEGIN` and `COMMIT` are prepared once here, which rusqlite's own transactions would not do.
pub(super) fn commit(db: &Connection, changes: &Changes) -> Result<()> {
    db.prepare_cached("BEGIN IMMEDIATE")?.raw_execute()?;
    free_keys(db, &changes.renamed)?;
    write_accounts(db, &changes.accounts)?;
    insert_games(db, &changes.started)?;
    insert_terms(db, &changes.started)?;
    update_games(db, &changes.played)?;
    write_stats(db, &changes.stats)?;
    for change in &changes.tournaments {
        tournaments::write(db, change)?;
    }
    if let Some(made_up_names) = changes.made_up_names {
        db.prepare_cached("UPDATE counters SET guests = ?")?.execute([made_up_names])?;
    }
    db.prepare_cached("COMMIT")?.raw_execute()?;
    Ok(())
}

/// Keys are unique, and two names may have swapped theirs. No real key holds a line break.
fn free_keys(db: &Connection, renamed: &[PlayerId]) -> Result<()> {
    let sql = "UPDATE players SET key = char(10) || id WHERE id = ?";
    execute_for_each(db, sql, renamed, |update, player| update.execute([player.0]))
}

fn write_accounts(db: &Connection, accounts: &[Account]) -> Result<()> {
    let sql = "INSERT INTO players (id, name, key, token_hash) VALUES (?1, ?2, ?3, ?4)
               ON CONFLICT (id) DO UPDATE SET name = ?2, key = ?3, token_hash = ?4";
    execute_for_each(db, sql, accounts, |upsert, Account { id, name, key, token_hash, .. }| {
        upsert.execute(params![id.0, name.text(), key.as_str(), token_hash])
    })
}

/// Gives a player the rating and results of a new name, and keeps the way to its games.
pub(super) fn reset_stats(db: &Connection, player: PlayerId) -> Result<()> {
    for variant in VARIANTS {
        let last_game = read::newest_game_of(db, player, variant)?;
        write_stats(db, &[(player, variant, PlayerStats { last_game, ..PlayerStats::default() })])?;
    }
    Ok(())
}

fn write_stats(db: &Connection, all: &[(PlayerId, Variant, PlayerStats)]) -> Result<()> {
    for variant in VARIANTS {
        let own = all.iter().filter(|&&(_, of, _)| of == variant);
        execute_for_each(db, &REPLACE_STATS[variant], own, |replace, (id, _, stats)| {
            replace.execute(params![
                id.0,
                stats.glicko.rating,
                stats.glicko.deviation,
                stats.glicko.volatility,
                stats.kind == Kind::Human,
                stats.results.wins,
                stats.results.draws,
                stats.results.losses,
                stats.last_game.map(|game| game.0),
            ])
        })?;
    }
    Ok(())
}

fn insert_games(db: &Connection, games: &[GameRecord]) -> Result<()> {
    let sql = "INSERT INTO games
                   (id, started_at, x, x_human, x_claimed, x_previous,
                    o, o_human, o_claimed, o_previous,
                    variant, moves, ultimate_moves, winner, reason, room)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    execute_for_each(db, sql, games, |insert, game| {
        let ByMark { x, o } = game.seats;
        let (moves, ultimate_moves) = move_columns(game.moves);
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
            variant_column(game.variant()),
            moves,
            ultimate_moves,
            rows::winner_column(game),
            rows::reason_column(game)?,
            game.setup.room.map(|room| room.name.0),
        ])
    })
}

fn insert_terms(db: &Connection, games: &[GameRecord]) -> Result<()> {
    let has_terms = |game: &&GameRecord| {
        let setup = &game.setup;
        setup.move_time.is_some() || setup.score.is_some() || setup.tournament.is_some()
    };
    let sql =
        "REPLACE INTO terms (game, move_ms, x_half_points, o_half_points, ended_at, tournament)
               VALUES (?, ?, ?, ?, ?, ?)";
    execute_for_each(db, sql, games.iter().filter(has_terms), |insert, game| {
        insert.execute(params![
            game.id.0,
            game.setup.move_time.map(milliseconds),
            game.setup.score.map(|score| score.x.halves()),
            game.setup.score.map(|score| score.o.halves()),
            game.ended_at.map(rows::seconds),
            game.setup.tournament.as_ref().map(TournamentCode::as_str),
        ])
    })
}

fn update_games(db: &Connection, games: &[GameRecord]) -> Result<()> {
    // Setting `reason`, even to what it was, would rewrite a page of `running_games` too.
    let running = games.iter().filter(|game| game.ending.is_none());
    let sql = "UPDATE games SET moves = ?2, ultimate_moves = ?3 WHERE id = ?1";
    execute_for_each(db, sql, running, |update, game| {
        let (moves, ultimate_moves) = move_columns(game.moves);
        update.execute((game.id.0, moves, ultimate_moves))
    })?;

    let finished = games.iter().filter(|game| game.ending.is_some());
    let sql = "UPDATE games SET moves = ?2, ultimate_moves = ?3, winner = ?4, reason = ?5
               WHERE id = ?1";
    execute_for_each(db, sql, finished, |update, game| {
        let (moves, ultimate_moves) = move_columns(game.moves);
        let winner = rows::winner_column(game);
        update.execute((game.id.0, moves, ultimate_moves, winner, rows::reason_column(game)?))
    })?;

    let in_series = games.iter().filter(|game| game.ended_at.is_some());
    let sql = "UPDATE terms SET ended_at = ?2 WHERE game = ?1";
    execute_for_each(db, sql, in_series, |update, game| {
        update.execute((game.id.0, game.ended_at.map(rows::seconds)))
    })
}

/// Fetches the statement once for all items, and not at all for none, as most batches have.
fn execute_for_each<T>(
    db: &Connection,
    sql: &str,
    items: impl IntoIterator<Item = T>,
    execute: impl Fn(&mut Statement<'_>, T) -> Result<usize>,
) -> Result<()> {
    let mut items = items.into_iter().peekable();
    if items.peek().is_some() {
        let mut statement = db.prepare_cached(sql)?;
        for item in items {
            execute(&mut statement, item)?;
        }
    }
    Ok(())
}
