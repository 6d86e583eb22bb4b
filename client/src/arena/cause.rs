//! Common mistakes, each known by the pattern of faults that it leaves.

use ttt_protocol::strategy::first;
use ttt_protocol::{Mark, Square};

use super::grade::{Asked, Flaw};
use crate::player::Fault;

/// Fewer faults than this make no pattern.
const ENOUGH: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Swapped,
    CountsFromOne,
    SwappedAndFromOne,
    UpsideDown,
    ReturnsBoard,
    PrintsMove,
    LikeSample,
    /// It goes wrong only on this side.
    IgnoresMe(Mark),
    BlocksFirst,
    OverlooksLine(Vec<Square>),
    /// It never gives a game away, yet does not win or block at once.
    Unhurried,
}

pub fn likely_cause(asked: &[Asked]) -> Option<Cause> {
    let with = |flaw| asked.iter().filter(|one| one.has(flaw)).collect::<Vec<_>>();
    let illegal = with(Flaw::Illegal);
    if illegal.len() >= ENOUGH {
        return wrong_kind(&illegal).or_else(|| wrong_numbering(asked, illegal.len()));
    }
    let (wins, blocks) = (with(Flaw::MissedWin), with(Flaw::MissedBlock));
    if wins.len() + blocks.len() < ENOUGH {
        return None;
    }
    let blocked_instead =
        |one: &&Asked| one.board.threats(one.me.other()).any(|square| one.legal() == Some(square));
    if asked.iter().all(|one| one.legal() == first(one.board)) {
        Some(Cause::LikeSample)
    } else if let Some(side) = one_sided(&wins, asked).or_else(|| one_sided(&blocks, asked)) {
        Some(Cause::IgnoresMe(side))
    } else if wins.len() >= ENOUGH && wins.iter().all(blocked_instead) {
        Some(Cause::BlocksFirst)
    } else if let Some(line) = common_line(&wins) {
        Some(Cause::OverlooksLine(line))
    } else {
        with(Flaw::Blunder).is_empty().then_some(Cause::Unhurried)
    }
}

fn given(one: &Asked) -> Option<&str> {
    match &one.answer.choice {
        Err(Fault::NotASquare(given)) => Some(given),
        _ => None,
    }
}

fn wrong_kind(illegal: &[&Asked]) -> Option<Cause> {
    let mostly = |fits: fn(&Asked, &str) -> bool| {
        let fitting = illegal.iter().filter(|one| given(one).is_some_and(|given| fits(one, given)));
        2 * fitting.count() > illegal.len()
    };
    if mostly(|_, given| given.matches(['0', '1', '2']).count() == 9) {
        Some(Cause::ReturnsBoard)
    } else {
        mostly(|one, given| matches!(given, "#<void>" | "None") && !one.answer.output.is_empty())
            .then_some(Cause::PrintsMove)
    }
}

/// A numbering explains the illegal answers if, read that way, nearly all answers are legal.
fn wrong_numbering(asked: &[Asked], illegal: usize) -> Option<Cause> {
    type Reading = fn(u8, u8) -> Option<Square>;
    let readings: [(Cause, Reading); 4] = [
        (Cause::Swapped, |row, col| Square::new(col, row)),
        (Cause::CountsFromOne, |row, col| Square::new(row.checked_sub(1)?, col.checked_sub(1)?)),
        (Cause::SwappedAndFromOne, |row, col| {
            Square::new(col.checked_sub(1)?, row.checked_sub(1)?)
        }),
        (Cause::UpsideDown, |row, col| Square::new(2_u8.checked_sub(row)?, col)),
    ];
    let explains = |read: Reading| {
        let legal = |one: &Asked| {
            let square = numbers(one).and_then(|(row, col)| read(row, col));
            square.is_some_and(|square| one.board.get(square).is_none())
        };
        let answered = asked.iter().filter(|one| !one.has(Flaw::Crash) && !one.has(Flaw::Timeout));
        10 * answered.filter(|one| !legal(one)).count() < illegal
    };
    readings.into_iter().find(|(_, read)| explains(*read)).map(|(cause, _)| cause)
}

/// The row and column that were answered, on the board or off it.
fn numbers(one: &Asked) -> Option<(u8, u8)> {
    if let Ok(square) = one.answer.choice {
        return Some((square.row(), square.col()));
    }
    let mut numbers = given(one)?.split(['(', '[', ',', ' ', ']', ')']).filter(|n| !n.is_empty());
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

fn one_sided(missed: &[&Asked], asked: &[Asked]) -> Option<Mark> {
    let side = missed.first()?.me;
    // A run that was cut short, or full of crashes, may not have put the other side to the test.
    let answered = asked.iter().filter(|one| one.me != side && one.legal().is_some());
    let chances = answered.filter(|one| one.blocks().next().is_some());
    let pattern = missed.len() >= ENOUGH && chances.count() >= ENOUGH;
    (pattern && missed.iter().all(|one| one.me == side)).then_some(side)
}

/// The one line that would have won in every position.
fn common_line(missed_wins: &[&Asked]) -> Option<Vec<Square>> {
    let wins_on = |one: &Asked, square| {
        let mut won = one.wins().filter_map(|win| one.board.play(win).ok());
        won.any(|board| board.winning_squares().any(|on_line| on_line == square))
    };
    let common = |&square: &Square| missed_wins.iter().all(|one| wins_on(one, square));
    let line: Vec<_> = Square::ALL.into_iter().filter(common).collect();
    (missed_wins.len() >= ENOUGH && line.len() == 3).then_some(line)
}

#[cfg(test)]
mod tests {
    use ttt_protocol::Board;
    use ttt_protocol::strategy::{Worth, worth};

    use super::*;
    use crate::arena::grade::tests::{answers, best};

    #[track_caller]
    fn check(expected: Option<&Cause>, choose: impl Fn(Board, Mark) -> Result<Square, Fault>) {
        assert_eq!(likely_cause(&answers(choose)).as_ref(), expected);
    }

    fn rewritten(change: fn(u8, u8) -> (u8, u8)) -> impl Fn(Board, Mark) -> Result<Square, Fault> {
        move |board, _| {
            let (row, col) = change(best(board).row(), best(board).col());
            Square::new(row, col).ok_or_else(|| Fault::NotASquare(format!("({row} {col})")))
        }
    }

    fn completing(board: Board, marks: [Mark; 2]) -> Square {
        marks.into_iter().flat_map(|mark| board.threats(mark)).next().unwrap_or_else(|| best(board))
    }

    #[test]
    fn wrong_numberings_are_told_apart() {
        check(Some(&Cause::Swapped), rewritten(|row, col| (col, row)));
        check(Some(&Cause::CountsFromOne), rewritten(|row, col| (row + 1, col + 1)));
        check(Some(&Cause::SwappedAndFromOne), rewritten(|row, col| (col + 1, row + 1)));
        check(Some(&Cause::UpsideDown), rewritten(|row, col| (2 - row, col)));
        check(Some(&Cause::ReturnsBoard), |board, _| {
            Err(Fault::NotASquare(format!("{:?}", board.rows())))
        });
    }

    #[test]
    fn wrong_strategies_are_told_apart() {
        check(Some(&Cause::LikeSample), |board, _| Ok(first(board).unwrap()));
        check(Some(&Cause::IgnoresMe(Mark::O)), |board, _| Ok(completing(board, Mark::ALL)));
        check(Some(&Cause::BlocksFirst), |board, me| Ok(completing(board, [me.other(), me])));
        check(Some(&Cause::Unhurried), |board, _| {
            Ok(board
                .empty_squares()
                .max_by_key(|&square| worth(board, square).unwrap_or(Worth::Loss))
                .unwrap())
        });

        let top_row = &Square::ALL[..3];
        check(Some(&Cause::OverlooksLine(top_row.to_vec())), |board, me| {
            let unseen = |&square: &Square| {
                board.play(square).unwrap().winning_squares().eq(top_row.to_vec())
            };
            let mut seen =
                board.threats(me).chain(board.empty_squares()).filter(|square| !unseen(square));
            Ok(seen.next().unwrap_or_else(|| best(board)))
        });
    }

    #[test]
    fn nothing_is_made_up() {
        check(None, |board, _| Ok(best(board)));
        check(None, |board, _| Ok(board.empty_squares().last().unwrap()));
        check(None, rewritten(|_, _| (1, 1)));
        check(None, |board, me| match me {
            Mark::X => Err(Fault::Crashed(String::new())),
            Mark::O => Ok(board.empty_squares().last().unwrap()),
        });
    }
}
