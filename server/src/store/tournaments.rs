//! Reads and writes tournaments. Their standings are not stored, but follow from the matches.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use ttt_protocol::internal::tournament::{GameResult, MoveTimes, Pairing};
use ttt_protocol::internal::{Name, milliseconds};
use ttt_protocol::wire::{Host, Kind, System, TournamentStatus};

use super::damage::{bad, damage, unless_damaged};
use super::moves::{read_variant, variant_column};
use super::rows::{self, select_games};
use crate::manager::{
    Entrant, GameRecord, PlayerId, RowChange, TournamentChange, TournamentCode, TournamentHeader,
    TournamentRecord, TournamentTerms,
};

const SYSTEMS: [(System, &str); 3] =
    [(System::RoundRobin, "round_robin"), (System::Swiss, "swiss"), (System::Knockout, "knockout")];

const STATUSES: [(TournamentStatus, &str); 3] = [
    (TournamentStatus::Open, "open"),
    (TournamentStatus::Running, "running"),
    (TournamentStatus::Finished, "finished"),
];

const RESULTS: [(GameResult, &str); 4] = [
    (GameResult::FirstWon, "1"),
    (GameResult::SecondWon, "2"),
    (GameResult::Drawn, "="),
    (GameResult::BothAbsent, "-"),
];

pub struct StoredTournament {
    pub record: TournamentRecord,
    /// Lowest number first. Those that are damaged, or have been pruned, are missing.
    pub games: Vec<GameRecord>,
}

pub(super) fn write(db: &Connection, change: &TournamentChange) -> Result<()> {
    let TournamentHeader { code, host, terms, status, active_at, .. } = &change.header;
    let code = code.as_str();
    let mut upsert = db.prepare_cached(
        "INSERT INTO tournaments
             (code, host, title, system, rounds, move_ms, pause_ms, status, active_at, variant)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
         ON CONFLICT (code) DO UPDATE SET status = ?8, active_at = ?9",
    )?;
    upsert.execute(params![
        code,
        host.0,
        terms.title,
        word_for(&SYSTEMS, terms.system),
        terms.rounds,
        milliseconds(terms.move_time),
        terms.pause.map(milliseconds),
        word_for(&STATUSES, *status),
        rows::seconds(*active_at),
        variant_column(terms.variant),
    ])?;
    change.rows.iter().try_for_each(|row| write_row(db, code, row).map(drop))
}

fn write_row(db: &Connection, code: &str, change: &RowChange) -> Result<usize> {
    match change {
        RowChange::Entrant(Entrant { player, kind, place, has_left, is_present, .. }) => {
            let sql = "REPLACE INTO entrants (tournament, player, place, human, has_left, present)
                       VALUES (?, ?, ?, ?, ?, ?)";
            let is_human = *kind == Kind::Human;
            db.prepare_cached(sql)?.execute((code, player.0, place, is_human, has_left, is_present))
        }
        RowChange::Withdrawn(player) => {
            let sql = "DELETE FROM entrants WHERE tournament = ? AND player = ?";
            db.execute(sql, (code, player.0))
        }
        RowChange::Removed(player) => {
            let sql = "UPDATE entrants SET place = NULL WHERE tournament = ? AND player = ?";
            db.execute(sql, (code, player.0))
        }
        RowChange::Match { round, number, pairing } => {
            let sql = "REPLACE INTO matches
                           (tournament, round, number, first, second, results,
                            first_us, first_moves, second_us, second_moves)
                       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
            let results: String =
                pairing.results.iter().filter_map(|&result| word_for(&RESULTS, result)).collect();
            let [first, second] = pairing.times;
            db.prepare_cached(sql)?.execute(params![
                code,
                round,
                number,
                pairing.first,
                pairing.second,
                results,
                microseconds(first.total),
                first.moves,
                microseconds(second.total),
                second.moves,
            ])
        }
    }
}

pub(super) fn exists(db: &Connection, code: TournamentCode) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM tournaments WHERE code = ?")?.exists([code.as_str()])
}

/// The codes of those that a starting server takes up. A damaged one cannot be asked for at all.
pub(super) fn unfinished(db: &Connection) -> Result<Vec<TournamentCode>> {
    let mut select = db.prepare("SELECT code FROM tournaments WHERE status != 'finished'")?;
    let codes = select.query_map([], |row| rows::tournament_code(row, "code"))?;
    let codes: Vec<_> = codes.map(unless_damaged).collect::<Result<_>>()?;
    Ok(codes.into_iter().flatten().flatten().collect())
}

pub(super) fn read(db: &Connection, code: TournamentCode) -> Result<Option<StoredTournament>> {
    let Some(header) = read_header(db, code)? else { return Ok(None) };
    let mut record = read_entrants(db, header)?;
    read_rounds(db, &mut record)?;

    let mut select = db.prepare_cached(select_games!(
        "WHERE id IN (SELECT game FROM terms WHERE tournament = ?) ORDER BY id"
    ))?;
    let games = select.query_map([code.as_str()], rows::game)?;
    let games: Vec<_> = games.map(unless_damaged).collect::<Result<_>>()?;
    let games = list_in_matches(games.into_iter().flatten(), &mut record);
    Ok(Some(StoredTournament { record, games }))
}

fn read_header(db: &Connection, code: TournamentCode) -> Result<Option<TournamentHeader>> {
    let mut select = db.prepare_cached(
        "SELECT host, name, title, system, variant, rounds, move_ms, pause_ms, status, active_at
         FROM tournaments LEFT JOIN players ON id = host WHERE code = ?",
    )?;
    let header = |row: &Row<'_>| {
        let mut asked = Host::new(meaning_of(&SYSTEMS, row.get_ref("system")?.as_str()?)?);
        asked.title = row.get("title")?;
        asked.variant = Some(read_variant(row)?);
        asked.rounds = row.get("rounds")?;
        asked.move_ms = row.get("move_ms")?;
        asked.pause_ms = row.get("pause_ms")?;
        let host = PlayerId(row.get("host")?);
        Ok(TournamentHeader {
            code,
            host,
            host_name: name(row, host).text().clone(),
            terms: TournamentTerms::parse(&asked).map_err(|_| bad("tournaments"))?,
            status: meaning_of(&STATUSES, row.get_ref("status")?.as_str()?)?,
            active_at: rows::time(row.get("active_at")?),
        })
    };
    select.query_one([code.as_str()], header).optional()
}

fn read_entrants(db: &Connection, header: TournamentHeader) -> Result<TournamentRecord> {
    let mut select = db.prepare_cached(
        "SELECT player, name, place, human, has_left, present
         FROM entrants LEFT JOIN players ON id = player WHERE tournament = ? ORDER BY place",
    )?;
    let mut entrants = Vec::new();
    let mut removed = Vec::new();
    let mut found = select.query([header.code.as_str()])?;
    while let Some(row) = found.next()? {
        let player = PlayerId(row.get("player")?);
        let Some(place) = row.get::<_, Option<u32>>("place")? else {
            removed.push(player);
            continue;
        };
        entrants.push(Entrant {
            player,
            name: name(row, player).text().clone(),
            kind: rows::kind(row, "human")?,
            place: place as usize,
            has_left: row.get("has_left")?,
            is_present: header.status == TournamentStatus::Finished && row.get("present")?,
        });
    }
    Ok(TournamentRecord::new(header, entrants, removed))
}

/// Reads the matches, and holds them to all that the manager relies on.
fn read_rounds(db: &Connection, record: &mut TournamentRecord) -> Result<()> {
    let mut select = db.prepare_cached(
        "SELECT round, number, first, second, results,
                first_us, first_moves, second_us, second_moves
         FROM matches WHERE tournament = ? ORDER BY round, number",
    )?;
    let rounds = &mut record.scoreboard.rounds;
    let mut paired = HashSet::new();
    let mut found = select.query([record.header.code.as_str()])?;
    while let Some(row) = found.next()? {
        let place: (usize, usize) = (row.get("round")?, row.get("number")?);
        if place == (rounds.len() + 1, 0) {
            rounds.push(Vec::new());
            paired.clear();
        }
        let pairing = pairing(row)?;
        let is_seed =
            |seed: usize| record.entrants.get(seed).is_some_and(|entrant| entrant.place == seed);
        let is_sound = pairing.players().all(|seed| is_seed(seed) && paired.insert(seed))
            && pairing.results.len() <= record.scoreboard.games_in_a_match;
        let count = rounds.len();
        match rounds.last_mut() {
            Some(round) if is_sound && place == (count, round.len()) => round.push(pairing),
            _ => return Err(bad("matches")),
        }
    }
    match (record.header.status, rounds.is_empty()) {
        (TournamentStatus::Open, false) | (TournamentStatus::Running, true) => Err(bad("status")),
        _ => Ok(()),
    }
}

fn pairing(row: &Row<'_>) -> Result<Pairing> {
    let times = |total: &str, moves: &str| -> Result<MoveTimes> {
        Ok(MoveTimes { total: Duration::from_micros(row.get(total)?), moves: row.get(moves)? })
    };
    let results = row.get_ref("results")?.as_str()?;
    let result_of = |character: char| meaning_of(&RESULTS, &character.to_string());
    Ok(Pairing {
        results: results.chars().map(result_of).collect::<Result<_>>()?,
        times: [times("first_us", "first_moves")?, times("second_us", "second_moves")?],
        ..Pairing::new(row.get("first")?, row.get("second")?)
    })
}

/// Two players meet only once, so they tell a game's match. Returns the games that have one.
fn list_in_matches(
    games: impl Iterator<Item = GameRecord>,
    record: &mut TournamentRecord,
) -> Vec<GameRecord> {
    let mut by_players = HashMap::new();
    for pairing in record.scoreboard.rounds.iter_mut().flatten() {
        if let Some(seeds) = pairing.both() {
            let mut players = seeds.map(|seed| record.entrants[seed].player);
            players.sort_unstable();
            by_players.insert(players, pairing);
        }
    }
    let mut listed = Vec::new();
    for game in games {
        let mut players = game.seats.map(|seat| seat.player).into_array();
        players.sort_unstable();
        if let Some(pairing) = by_players.get_mut(&players) {
            pairing.games.push(game.id);
            listed.push(game);
        }
    }
    listed
}

/// A damaged name must not cost all the others their tournament.
fn name(row: &Row<'_>, player: PlayerId) -> Name {
    let text: Option<String> = row.get("name").ok();
    text.and_then(|text| Name::parse(&text).ok()).unwrap_or_else(|| Name::guest(player.0))
}

fn word_for<T: PartialEq + Copy>(words: &[(T, &'static str)], value: T) -> Option<&'static str> {
    words.iter().find(|(meaning, _)| *meaning == value).map(|&(_, word)| word)
}

fn meaning_of<T: Copy>(words: &[(T, &str)], word: &str) -> Result<T> {
    let found = words.iter().find(|(_, known)| *known == word);
    found.map(|&(meaning, _)| meaning).ok_or_else(|| damage(format!("{word:?} means nothing")))
}

fn microseconds(time: Duration) -> i64 {
    time.as_micros().try_into().unwrap_or(i64::MAX)
}
