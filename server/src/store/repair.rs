//! Clears away the damage that would keep a server from starting, and logs it. Other damaged rows
//! are left as they are, and cost only whoever needs them.

use rusqlite::{Connection, OptionalExtension, Result, Transaction, TransactionBehavior};
use ttt_protocol::internal::{AnyLevel, AnyMoves, Name, excerpt};
use ttt_protocol::wire::Reason;

use super::damage::is_damage;
use super::moves::{move_columns, read_moves, read_variant, variant_column};
use super::rows::{self, HIGHEST_NUMBER, select_games};
use super::{read, tournaments, write};
use crate::manager::PlayerId;

/// It always writes, so that a database which takes no writes is refused at the start.
pub(super) fn repair(db: &Connection) -> Result<()> {
    let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    repair_counters(db)?;
    for level in AnyLevel::ALL {
        repair_house_player(db, &Name::house(level))?;
    }
    for (game, damage) in damaged_running_games(db)? {
        tracing::warn!("game {game} is aborted, because {damage}");
        abort(db, game)?;
    }
    end_damaged_tournaments(db)?;
    transaction.commit()
}

fn end_damaged_tournaments(db: &Connection) -> Result<()> {
    for code in tournaments::unfinished(db)? {
        match tournaments::read(db, code) {
            Ok(_) => {}
            Err(damage) if is_damage(&damage) => {
                tracing::warn!("tournament {code} is ended, because {damage}");
                let sql = "UPDATE tournaments SET status = 'finished' WHERE code = ?";
                db.execute(sql, [code.as_str()])?;
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Leaves one row, with numbers that can be counted on from.
fn repair_counters(db: &Connection) -> Result<()> {
    let highest = |column| read::highest(db, "counters", column);
    let counters = (highest("guests")?, highest("deleted_game")?, highest("deleted_player")?);
    db.execute("DELETE FROM counters", [])?;
    let sql = "INSERT INTO counters (guests, deleted_game, deleted_player) VALUES (?, ?, ?)";
    db.execute(sql, counters).map(drop)
}

fn repair_house_player(db: &Connection, name: &Name) -> Result<()> {
    let damage = match read::account_with_key(db, &name.key()) {
        Err(error) if is_damage(&error) => error,
        other => return other.map(drop),
    };
    tracing::warn!("{name} starts afresh, because {damage}");
    let sql =
        "UPDATE players SET name = ?1, token_hash = NULL WHERE key = ?1 AND id BETWEEN 1 AND ?2
               RETURNING id";
    let id = db.query_one(sql, (name.text(), HIGHEST_NUMBER), |row| row.get("id")).optional()?;
    let Some(id) = id.map(PlayerId) else {
        return db.execute("DELETE FROM players WHERE key = ?", [name.text()]).map(drop);
    };
    write::reset_stats(db, id)
}

/// Each with what is wrong with it, or with one of its players.
fn damaged_running_games(db: &Connection) -> Result<Vec<(i64, String)>> {
    let mut damaged = Vec::new();
    let mut select = db.prepare(select_games!("WHERE reason IS NULL"))?;
    let mut running = select.query([])?;
    while let Some(row) = running.next()? {
        match rows::game(row).and_then(|game| read::AccountCache::new(db).of_game(&game)) {
            Ok(_) => {}
            Err(error) if is_damage(&error) => {
                let digits: i64 = row.get("moves")?;
                let moves = row.get("ultimate_moves").unwrap_or_else(|_| digits.to_string());
                damaged.push((
                    row.get("id")?,
                    format!("{error} (its moves were {})", excerpt(&moves, 250)),
                ));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(damaged)
}

/// Moves that are no game are dropped, so that the players can be told of the end.
fn abort(db: &Connection, game: i64) -> Result<()> {
    let sql = "SELECT variant, moves, ultimate_moves FROM games WHERE id = ?";
    let (read, none) = db.query_one(sql, [game], |row| {
        Ok((read_moves(row).ok(), AnyMoves::none(read_variant(row).unwrap_or_default())))
    })?;
    if read.is_none() {
        // Its variant is in doubt, and so are its links. A link to itself counts as broken, so a
        // history searches for the game before.
        db.execute("UPDATE games SET x_previous = id, o_previous = id WHERE id = ?", [game])?;
    }
    let kept = read.unwrap_or(none);
    let variant = variant_column(kept.variant());
    let (moves, ultimate_moves) = move_columns(kept);
    db.execute(
        "UPDATE games SET variant = ?2, moves = ?3, ultimate_moves = ?4, winner = NULL, reason = ?5
         WHERE id = ?1",
        (game, variant, moves, ultimate_moves, rows::code_of_reason(Reason::Aborted)),
    )?;
    let standings = rows::standings_table(kept.variant());
    let sql = format!(
        "UPDATE {standings} SET last_game = max(coalesce(last_game, 0), ?1)
         WHERE ?1 BETWEEN 1 AND ?2
           AND player IN (SELECT x FROM games WHERE id = ?1 UNION SELECT o FROM games WHERE id = ?1)"
    );
    db.execute(&sql, (game, HIGHEST_NUMBER)).map(drop)
}
