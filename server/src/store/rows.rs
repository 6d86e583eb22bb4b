//! Between values and columns.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rusqlite::types::FromSqlError;
use rusqlite::{Error, Result, Row};
use skillratings::glicko2::Glicko2Rating;
use ttt_protocol::internal::{ByMark, Ending, Name, Results};
use ttt_protocol::wire::{GameId, Kind, Reason};
use ttt_protocol::{Mark, Moves, Square};

use crate::manager::{Account, GameRecord, PlayerId, PlayerStats, SeatRecord};

/// A query for the columns that [`account`] reads, which goes on with `$rest`.
macro_rules! select_accounts {
    ($rest:literal) => {
        concat!(
            "SELECT id, name, token_hash, rating, deviation, volatility, human,
                    wins, draws, losses, last_game
             FROM players JOIN standings ON player = id ",
            $rest
        )
    };
}

/// A query for the columns that [`game`] reads, which goes on with `$rest`.
macro_rules! select_games {
    ($rest:literal) => {
        concat!(
            "SELECT id, started_at, x, x_human, x_claimed, x_previous,
                    o, o_human, o_claimed, o_previous, moves, winner, reason
             FROM games ",
            $rest
        )
    };
}

pub(super) use {select_accounts, select_games};

pub(super) fn account(row: &Row<'_>) -> Result<Account> {
    let stats = PlayerStats {
        glicko: Glicko2Rating {
            rating: row.get("rating")?,
            deviation: row.get("deviation")?,
            volatility: row.get("volatility")?,
        },
        kind: kind(row, "human")?,
        results: Results {
            wins: row.get("wins")?,
            draws: row.get("draws")?,
            losses: row.get("losses")?,
        },
        last_game: game_id(row, "last_game")?,
    };
    Ok(Account {
        id: PlayerId(row.get("id")?),
        name: Name::parse(row.get_ref("name")?.as_str()?).map_err(|_| damaged("name"))?,
        token_hash: row.get("token_hash")?,
        stats,
    })
}

pub(super) fn game(row: &Row<'_>) -> Result<GameRecord> {
    let x = SeatRecord {
        player: PlayerId(row.get("x")?),
        kind: kind(row, "x_human")?,
        claimed: row.get("x_claimed")?,
        previous: game_id(row, "x_previous")?,
    };
    let o = SeatRecord {
        player: PlayerId(row.get("o")?),
        kind: kind(row, "o_human")?,
        claimed: row.get("o_claimed")?,
        previous: game_id(row, "o_previous")?,
    };
    let started_at: u32 = row.get("started_at")?;
    Ok(GameRecord {
        id: GameId(row.get("id")?),
        seats: ByMark { x, o },
        started_at: UNIX_EPOCH + Duration::from_secs(started_at.into()),
        moves: moves(row.get("moves")?).ok_or_else(|| damaged("moves"))?,
        ending: ending(row)?,
    })
}

pub(super) fn game_id(row: &Row<'_>, column: &str) -> Result<Option<GameId>> {
    let number: Option<u64> = row.get(column)?;
    Ok(number.map(GameId))
}

fn kind(row: &Row<'_>, column: &str) -> Result<Kind> {
    let is_human: bool = row.get(column)?;
    Ok(if is_human { Kind::Human } else { Kind::Bot })
}

fn ending(row: &Row<'_>) -> Result<Option<Ending>> {
    let Some(code) = row.get("reason")? else { return Ok(None) };
    let winner: Option<u8> = row.get("winner")?;
    let reason = reason_of_code(code).ok_or_else(|| damaged("reason"))?;
    Ok(Some(Ending { winner: winner.and_then(Mark::from_number), reason }))
}

pub(super) fn winner_column(game: &GameRecord) -> Option<u8> {
    game.ending?.winner.map(Mark::number)
}

/// NULL means that the game is running, so a reason without a code is an error.
pub(super) fn reason_column(game: &GameRecord) -> Result<Option<u8>> {
    let Some(Ending { reason, .. }) = game.ending else { return Ok(None) };
    let no_code =
        || Error::ToSqlConversionFailure(format!("the reason {reason} has no code").into());
    code_of_reason(reason).map(Some).ok_or_else(no_code)
}

/// The row of the `reasons` table.
#[warn(clippy::wildcard_enum_match_arm, reason = "a new reason must be given a code here")]
#[expect(
    clippy::match_same_arms,
    reason = "the lint above needs the wildcard in an arm of its own"
)]
fn code_of_reason(reason: Reason) -> Option<u8> {
    match reason {
        Reason::ThreeInARow => Some(1),
        Reason::BoardFull => Some(2),
        Reason::Resigned => Some(3),
        Reason::Timeout => Some(4),
        Reason::IllegalMove => Some(5),
        Reason::Disconnected => Some(6),
        Reason::Aborted => Some(7),
        // No game on a server ends like this.
        Reason::Crashed | Reason::Unknown => None,
        _ => None,
    }
}

fn reason_of_code(code: u8) -> Option<Reason> {
    match code {
        1 => Some(Reason::ThreeInARow),
        2 => Some(Reason::BoardFull),
        3 => Some(Reason::Resigned),
        4 => Some(Reason::Timeout),
        5 => Some(Reason::IllegalMove),
        6 => Some(Reason::Disconnected),
        7 => Some(Reason::Aborted),
        _ => None,
    }
}

/// A clock that is set before 1970 or after 2106 is wrong, and is no reason to lose a game.
pub(super) fn seconds(time: SystemTime) -> u32 {
    let since = time.duration_since(UNIX_EPOCH).unwrap_or_default();
    since.as_secs().try_into().unwrap_or(u32::MAX)
}

/// The moves as a number with a digit for each, as on a number pad: 519 is B2 A1 C3.
pub(super) fn digits(moves: Moves) -> u32 {
    let mut digits = 0;
    for square in moves.iter() {
        let key = (2 - square.row()) * 3 + square.col() + 1;
        digits = digits * 10 + u32::from(key);
    }
    digits
}

/// Undoes [`digits`], unless they are no game.
fn moves(digits: u32) -> Option<Moves> {
    if digits == 0 {
        return Some(Moves::NONE);
    }
    let earlier = moves(digits / 10)?;
    let key_from_zero = u8::try_from(digits % 10).ok()?.checked_sub(1)?;
    let last = Square::new(2 - key_from_zero / 3, key_from_zero % 3)?;
    earlier.play(last).ok()
}

fn damaged(column: &str) -> Error {
    FromSqlError::Other(format!("a row has bad {column}").into()).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::file;

    #[test]
    fn moves_are_digits_as_on_a_number_pad() {
        let played = moves(519).unwrap();
        assert_eq!((played.to_string().as_str(), digits(played)), ("B2 A1 C3", 519));
        assert_eq!([moves(55), moves(105), moves(142_536)], [None; 3]);
    }

    #[test]
    fn the_reasons_table_names_the_codes() {
        let db = file::in_memory().unwrap();
        for code in 0..=u8::MAX {
            let sql = "SELECT name FROM reasons WHERE id = ?";
            let name: Option<String> = db.query_one(sql, [code], |row| row.get("name")).ok();
            let reason = reason_of_code(code);
            assert_eq!(reason.map(|reason| reason.to_string()), name);
            assert_eq!(reason.and_then(code_of_reason), reason.map(|_| code));
        }
    }

    #[test]
    fn a_finished_game_is_never_stored_as_running() {
        let seat =
            SeatRecord { player: PlayerId(1), kind: Kind::Bot, claimed: true, previous: None };
        let game = GameRecord {
            id: GameId(1),
            seats: ByMark { x: seat, o: seat },
            started_at: UNIX_EPOCH,
            moves: Moves::NONE,
            ending: Some(Ending { winner: None, reason: Reason::Crashed }),
        };
        assert!(reason_column(&game).is_err());
    }
}
