//! Between values and columns.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rusqlite::Row;
use rusqlite::types::Type;
use skillratings::glicko2::Glicko2Rating;
use ttt_protocol::internal::{ByMark, Ending, Name};
use ttt_protocol::wire::{GameId, Kind, Reason};
use ttt_protocol::{Mark, Moves, Square};

use super::{Error, Result};
use crate::manager::{Account, Game, PlayerId, Sitter, Standing};

/// The `reasons` table.
const REASONS: [(u8, Reason); 7] = [
    (1, Reason::ThreeInARow),
    (2, Reason::BoardFull),
    (3, Reason::Resigned),
    (4, Reason::Timeout),
    (5, Reason::IllegalMove),
    (6, Reason::Disconnected),
    (7, Reason::Aborted),
];

/// The columns that [`account`] reads.
macro_rules! select_account {
    () => {
        "SELECT id, name, token_hash, rating, deviation, volatility, human, wins, draws, losses,
                last_game
         FROM players JOIN standings ON player = id "
    };
}
pub(super) use select_account;

pub(super) fn account(row: &Row<'_>) -> Result<Account> {
    let standing = Standing {
        rating: Glicko2Rating {
            rating: row.get(3)?,
            deviation: row.get(4)?,
            volatility: row.get(5)?,
        },
        kind: kind(row, 6)?,
        wins: row.get(7)?,
        draws: row.get(8)?,
        losses: row.get(9)?,
        last_game: game_id(row, 10)?,
    };
    let name = Name::parse(row.get_ref(1)?.as_str()?).map_err(|_| damaged(1, "name"))?;
    Ok(Account { id: PlayerId(row.get(0)?), name, token_hash: row.get(2)?, standing })
}

/// Reads `SELECT * FROM games`.
pub(super) fn game(row: &Row<'_>) -> Result<Game> {
    let sitter = |first: usize| -> Result<Sitter> {
        Ok(Sitter {
            player: PlayerId(row.get(first)?),
            kind: kind(row, first + 1)?,
            claimed: row.get(first + 2)?,
            previous: game_id(row, first + 3)?,
        })
    };
    let winner = row.get::<_, Option<u8>>(11)?.and_then(Mark::from_number);
    let ending = row.get::<_, Option<u8>>(12)?.map(|code| {
        let known = REASONS.iter().find(|(own, _)| *own == code);
        known.map(|&(_, reason)| Ending { winner, reason }).ok_or_else(|| damaged(12, "reason"))
    });
    Ok(Game {
        id: GameId(row.get(0)?),
        started_at: UNIX_EPOCH + Duration::from_secs(row.get::<_, u32>(1)?.into()),
        sitters: ByMark { x: sitter(2)?, o: sitter(6)? },
        moves: moves(row.get(10)?).ok_or_else(|| damaged(10, "moves"))?,
        ending: ending.transpose()?,
    })
}

pub(super) fn kind(row: &Row<'_>, human: usize) -> Result<Kind> {
    Ok(if row.get(human)? { Kind::Human } else { Kind::Bot })
}

pub(super) fn game_id(row: &Row<'_>, column: usize) -> Result<Option<GameId>> {
    Ok(row.get::<_, Option<u64>>(column)?.map(GameId))
}

/// A clock that is set before 1970 or after 2106 is wrong, and is no reason to lose a game.
pub(super) fn seconds(time: SystemTime) -> u32 {
    let since = time.duration_since(UNIX_EPOCH).unwrap_or_default();
    since.as_secs().try_into().unwrap_or(u32::MAX)
}

/// The `winner` and `reason` columns.
pub(super) fn ending_codes(ending: Option<Ending>) -> (Option<u8>, Option<u8>) {
    let code = |reason| REASONS.iter().find(|(_, own)| *own == reason).map(|&(code, _)| code);
    ending.map_or((None, None), |ending| (ending.winner.map(Mark::number), code(ending.reason)))
}

pub(super) fn digits(moves: Moves) -> u32 {
    moves.iter().fold(0, |digits, square| {
        digits * 10 + u32::from((2 - square.row()) * 3 + square.col() + 1)
    })
}

fn moves(digits: u32) -> Option<Moves> {
    if digits == 0 {
        return Some(Moves::NONE);
    }
    let key = (digits % 10).checked_sub(1).and_then(|key| u8::try_from(key).ok())?;
    moves(digits / 10)?.play(Square::new(2 - key / 3, key % 3)?).ok()
}

fn damaged(column: usize, what: &str) -> Error {
    Error::FromSqlConversionFailure(column, Type::Null, format!("a row has bad {what}").into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_digits_as_on_a_number_pad() {
        let played = moves(519).unwrap();
        assert_eq!((played.to_string().as_str(), digits(played)), ("B2 A1 C3", 519));
        assert_eq!([moves(55), moves(105), moves(142_536)], [None; 3]);
    }

    #[test]
    fn the_reasons_table_names_the_codes() {
        let db = crate::store::file::in_memory().unwrap();
        for (code, reason) in REASONS {
            let name =
                db.query_one("SELECT name FROM reasons WHERE id = ?", [code], |row| row.get(0));
            assert_eq!(name, Ok(reason.to_string()));
        }
    }
}
