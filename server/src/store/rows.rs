//! Between values and columns.

use std::ops::RangeInclusive;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rusqlite::types::FromSql;
use rusqlite::{Error, Result, Row};
use skillratings::glicko2::Glicko2Rating;
use ttt_protocol::Mark;
use ttt_protocol::internal::{ByMark, ByVariant, Ending, MOVE_MS, Name, NameKey, Results};
use ttt_protocol::wire::{GameId, Kind, Points, Reason, Variant};

use super::damage::bad;
use super::moves::read_moves;
use crate::manager::{
    Account, Fingerprint, GameRecord, PlayerId, PlayerStats, Room, SeatRecord, Setup,
    TournamentCode,
};

/// Above every game's number.
pub(super) const AFTER_ALL: GameId = GameId(1 << 53);

/// A higher id or count is damage. This leaves room to count on, and stay below [`AFTER_ALL`].
pub(super) const HIGHEST_NUMBER: u64 = 1 << 52;

/// A query for the columns that [`game`] reads, which goes on with `$rest`. It may name an `$index`.
macro_rules! select_games {
    ($(indexed by $index:literal,)? $rest:literal) => {
        concat!(
            "SELECT id, started_at, x, x_human, x_claimed, x_previous,
                    o, o_human, o_claimed, o_previous, variant, moves, ultimate_moves,
                    winner, reason,
                    move_ms, room, x_half_points, o_half_points, ended_at, tournament
             FROM games ",
            $("INDEXED BY ", $index,)?
            " LEFT JOIN terms ON game = id ",
            $rest
        )
    };
}

pub(super) use select_games;

/// A row of `players`, with the stats of a name that has not played.
pub(super) fn account(row: &Row<'_>) -> Result<Account> {
    Ok(Account {
        id: PlayerId(number(row, "id")?),
        name: Name::parse(row.get_ref("name")?.as_str()?).map_err(|_| bad("name"))?,
        key: NameKey::stored(row.get_ref("key")?.as_str()?),
        token_hash: row.get("token_hash")?,
        stats: ByVariant::default(),
    })
}

/// The table of a variant's ratings. Every player has a row in the classic one.
pub(super) fn standings_table(variant: Variant) -> &'static str {
    ByVariant { classic: "standings", ultimate: "ultimate_standings" }[variant]
}

/// A row of a [`standings_table`].
pub(super) fn stats(row: &Row<'_>) -> Result<PlayerStats> {
    // Far outside these ranges, Glicko-2 finds no result, or one that is no number.
    let glicko = Glicko2Rating {
        rating: within(row, "rating", -10_000.0..=10_000.0)?,
        deviation: within(row, "deviation", 0.001..=1_000.0)?,
        volatility: within(row, "volatility", 0.000_001..=1.0)?,
    };
    let results = Results {
        wins: number(row, "wins")?,
        draws: number(row, "draws")?,
        losses: number(row, "losses")?,
    };
    let last_game = game_id(row, "last_game")?;
    Ok(PlayerStats { glicko, kind: kind(row, "human")?, results, last_game })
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
    let ended_at: Option<u32> = row.get("ended_at")?;
    let moves = read_moves(row)?;
    let ending = ending(row)?;
    if ending.is_none() && moves.board().ending().is_some() {
        return Err(bad("moves"));
    }
    let mut game = GameRecord {
        id: GameId(number(row, "id")?),
        seats: ByMark { x, o },
        setup: setup(row, moves.variant())?,
        started_at: time(row.get("started_at")?),
        ended_at: ended_at.map(time),
        moves,
        ending,
    };
    // A name that the operator has had forgotten since is in no series any more.
    if !game.can_be_in_a_series() {
        game.setup.score = None;
    }
    Ok(game)
}

fn setup(row: &Row<'_>, variant: Variant) -> Result<Setup> {
    let move_ms: Option<u64> = row.get("move_ms")?;
    if move_ms.is_some_and(|ms| !MOVE_MS.contains(&ms)) {
        return Err(bad("move_ms"));
    }
    let room: Option<i64> = row.get("room")?;
    let x_half_points: Option<u32> = row.get("x_half_points")?;
    let half_points = x_half_points.zip(row.get("o_half_points")?);
    Ok(Setup {
        move_time: move_ms.map(Duration::from_millis),
        room: room.map(|name| Room { variant, name: Fingerprint(name) }),
        score: half_points.map(|(x, o)| ByMark { x, o }.map(Points::from_halves)),
        tournament: tournament_code(row, "tournament")?,
    })
}

pub(super) fn tournament_code(row: &Row<'_>, column: &str) -> Result<Option<TournamentCode>> {
    let Some(text) = row.get_ref(column)?.as_str_or_null()? else { return Ok(None) };
    let code = TournamentCode::parse(text).filter(|code| code.as_str() == text);
    code.map(Some).ok_or_else(|| bad(column))
}

fn number(row: &Row<'_>, column: &str) -> Result<u64> {
    within(row, column, 0..=HIGHEST_NUMBER)
}

fn within<T: FromSql + PartialOrd>(
    row: &Row<'_>,
    column: &str,
    range: RangeInclusive<T>,
) -> Result<T> {
    let value = row.get(column)?;
    if range.contains(&value) { Ok(value) } else { Err(bad(column)) }
}

pub(super) fn game_id(row: &Row<'_>, column: &str) -> Result<Option<GameId>> {
    let number: Option<u64> = row.get(column)?;
    Ok(number.map(GameId))
}

pub(super) fn kind(row: &Row<'_>, column: &str) -> Result<Kind> {
    let is_human: bool = row.get(column)?;
    Ok(if is_human { Kind::Human } else { Kind::Bot })
}

fn ending(row: &Row<'_>) -> Result<Option<Ending>> {
    let Some(code) = row.get("reason")? else { return Ok(None) };
    let winner: Option<u8> = row.get("winner")?;
    let winner = winner.map(|number| Mark::from_number(number).ok_or_else(|| bad("winner")));
    let reason = reason_of_code(code).ok_or_else(|| bad("reason"))?;
    if winner.is_none() != matches!(reason, Reason::BoardFull | Reason::Aborted) {
        return Err(bad("winner"));
    }
    Ok(Some(Ending { winner: winner.transpose()?, reason }))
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
pub(super) fn code_of_reason(reason: Reason) -> Option<u8> {
    match reason {
        Reason::ThreeInARow => Some(1),
        Reason::BoardFull => Some(2),
        Reason::Resigned => Some(3),
        Reason::Timeout => Some(4),
        Reason::IllegalMove => Some(5),
        Reason::Disconnected => Some(6),
        Reason::Aborted => Some(7),
        Reason::MoreBoards => Some(8),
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
        8 => Some(Reason::MoreBoards),
        _ => None,
    }
}

/// A clock that is set before 1970 or after 2106 is wrong, and is no reason to lose a game.
pub(super) fn seconds(time: SystemTime) -> u32 {
    let since = time.duration_since(UNIX_EPOCH).unwrap_or_default();
    since.as_secs().try_into().unwrap_or(u32::MAX)
}

pub(super) fn time(seconds: u32) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(seconds.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::file;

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
            setup: Setup::default(),
            started_at: UNIX_EPOCH,
            ended_at: None,
            moves: ttt_protocol::Moves::NONE.into(),
            ending: Some(Ending { winner: None, reason: Reason::Crashed }),
        };
        assert!(reason_column(&game).is_err());
    }
}
