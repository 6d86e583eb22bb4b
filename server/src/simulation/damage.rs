//! Damages a row of a closed database, as SQL by hand would.

use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rusqlite::Connection;
use ttt_protocol::wire::GameId;

use crate::manager::PlayerId;

const TO_A_GAME: &[&str] = &[
    "DELETE FROM games WHERE id = ?",
    "UPDATE games SET moves = 55 WHERE id = ?",
    "UPDATE games SET moves = -1 WHERE id = ?",
    "UPDATE games SET variant = 7 WHERE id = ?",
    "UPDATE games SET variant = 1 - variant WHERE id = ?",
    "UPDATE games SET ultimate_moves = 'E5 E5' WHERE id = ?",
    "UPDATE games SET winner = 7 WHERE id = ?",
    "UPDATE games SET reason = 99 WHERE id = ?",
    "UPDATE games SET started_at = 9223372036854775807 WHERE id = ?",
    "UPDATE games SET x = 0 WHERE id = ?",
    "UPDATE games SET x_previous = id, o_previous = id WHERE id = ?",
    "DELETE FROM terms WHERE game = ?",
    "UPDATE terms SET move_ms = 0 WHERE game = ?",
    "UPDATE terms SET move_ms = 9223372036854775807 WHERE game = ?",
    "UPDATE games SET room = 7 WHERE id = ?",
    "UPDATE terms SET x_half_points = -1 WHERE game = ?",
    "UPDATE terms SET o_half_points = NULL WHERE game = ?",
    "UPDATE terms SET x_half_points = 4294967295, o_half_points = 4294967295 WHERE game = ?",
    "UPDATE terms SET ended_at = NULL WHERE game = ?",
    "UPDATE terms SET ended_at = -1 WHERE game = ?",
    "UPDATE terms SET ended_at = 4294967295 WHERE game = ?",
];

const TO_A_PLAYER: &[&str] = &[
    "DELETE FROM players WHERE id = ?",
    "DELETE FROM standings WHERE player = ?",
    "UPDATE players SET name = '' WHERE id = ?",
    "UPDATE standings SET rating = 9e999 WHERE player = ?",
    "UPDATE ultimate_standings SET deviation = 0 WHERE player = ?",
    "UPDATE standings SET wins = -1 WHERE player = ?",
];

const TO_A_TOURNAMENT: &[&str] = &[
    "DELETE FROM tournaments WHERE code = ?",
    "UPDATE tournaments SET code = lower(code) WHERE code = ?",
    "UPDATE tournaments SET system = 'knockout', rounds = NULL WHERE code = ?",
    "UPDATE tournaments SET system = 'swiss' WHERE code = ?",
    "UPDATE tournaments SET status = 'running' WHERE code = ?",
    "UPDATE tournaments SET status = 'open' WHERE code = ?",
    "UPDATE tournaments SET variant = 1 - variant WHERE code = ?",
    "UPDATE tournaments SET move_ms = 0 WHERE code = ?",
    "UPDATE tournaments SET host = 0, active_at = 0 WHERE code = ?",
    "DELETE FROM entrants WHERE tournament = ? AND place = 0",
    "UPDATE entrants SET place = 1 WHERE tournament = ?",
    "UPDATE entrants SET has_left = 1 WHERE tournament = ?",
    "DELETE FROM matches WHERE tournament = ? AND number = 0",
    "DELETE FROM matches WHERE tournament = ? AND number = 1",
    "UPDATE matches SET second = first WHERE tournament = ?",
    "UPDATE matches SET results = '' WHERE tournament = ?",
    "UPDATE matches SET results = '12' WHERE tournament = ?",
    "UPDATE matches SET results = 'x' WHERE tournament = ?",
    "UPDATE matches SET first_us = 9223372036854775807, first_moves = 4294967295 WHERE tournament = ?",
    "UPDATE terms SET tournament = 'CCCCCC' WHERE tournament = ?",
];

/// What the server may now lose. It still owes everything else.
#[derive(Default)]
pub struct Damage {
    pub games: Vec<GameId>,
    pub player: Option<PlayerId>,
}

/// Chooses among the newest games, which may be running, their players and their tournaments.
pub fn damage_a_row(database: &Path, rng: &mut impl Rng) -> Damage {
    let db = Connection::open(database).unwrap();
    db.pragma_update(None, "foreign_keys", false).unwrap();
    let sql = "SELECT id, o FROM games ORDER BY id DESC LIMIT 1 OFFSET ?";
    let chosen = db.query_one(sql, [rng.random_range(0..6)], |row| row.try_into());
    let Ok((game, player)): Result<(u64, u64), _> = chosen else { return Damage::default() };

    let sql = "SELECT tournament FROM terms WHERE game = ?";
    if let Ok(code) = db.query_one(sql, [game], |row| row.get::<_, String>(0))
        && rng.random_ratio(2, 3)
    {
        db.execute(TO_A_TOURNAMENT.choose(rng).unwrap(), [code]).unwrap();
        return Damage::default();
    }
    if rng.random() {
        db.execute(TO_A_GAME.choose(rng).unwrap(), [game]).unwrap();
        return Damage { games: vec![GameId(game)], player: None };
    }
    if db.execute(TO_A_PLAYER.choose(rng).unwrap(), [player]).unwrap() == 0 {
        return Damage::default();
    }
    let mut select = db.prepare("SELECT id FROM games WHERE ? IN (x, o)").unwrap();
    let games = select.query_map([player], |row| row.get(0).map(GameId)).unwrap();
    Damage { games: games.map(Result::unwrap).collect(), player: Some(PlayerId(player)) }
}
