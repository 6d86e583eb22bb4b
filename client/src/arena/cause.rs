//! Common mistakes, each known by the pattern of flaws that it leaves.

use ttt_protocol::strategy::first;
use ttt_protocol::{Mark, Square};

use super::answered::{AnsweredPosition, Flaw, with_flaw};
use crate::player::{Fault, Shape};

/// Fewer flaws than this make no pattern.
const ENOUGH: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It gives the column before the row.
    Swapped,
    CountsFromOne,
    SwappedAndFromOne,
    UpsideDown,
    ReturnsBoard,
    PrintsMove,
    /// It takes the first empty square, as the homework's sample player does.
    LikeSample,
    /// It goes wrong only on this side.
    IgnoresMe(Mark),
    BlocksFirst,
    OverlooksLine(Vec<Square>),
    /// It never gives a game away, yet does not win or block at once.
    Unhurried,
}

/// The square that a player with some wrong numbering means by a row and a column.
type Numbering = fn(u8, u8) -> Option<Square>;

const WRONG_NUMBERINGS: [(Cause, Numbering); 4] = [
    (Cause::Swapped, |row, col| Square::new(col, row)),
    (Cause::CountsFromOne, |row, col| Square::new(row.checked_sub(1)?, col.checked_sub(1)?)),
    (Cause::SwappedAndFromOne, |row, col| Square::new(col.checked_sub(1)?, row.checked_sub(1)?)),
    (Cause::UpsideDown, |row, col| Square::new(2_u8.checked_sub(row)?, col)),
];

pub fn likely_cause(asked: &[AnsweredPosition]) -> Option<Cause> {
    let illegal = with_flaw(asked, Flaw::Illegal);
    if illegal.len() >= ENOUGH {
        wrong_kind_of_value(&illegal).or_else(|| wrong_numbering(asked, illegal.len()))
    } else {
        wrong_strategy(asked)
    }
}

/// What kind of value the answer is, if it is no square.
fn shape(position: &AnsweredPosition) -> Option<Shape> {
    match &position.answer.choice {
        Err(Fault::NotASquare(given)) => Some(given.shape),
        _ => None,
    }
}

fn wrong_kind_of_value(illegal: &[&AnsweredPosition]) -> Option<Cause> {
    let mostly = |fits: fn(&AnsweredPosition) -> bool| {
        2 * illegal.iter().filter(|position| fits(position)).count() > illegal.len()
    };
    if mostly(|position| shape(position) == Some(Shape::Board)) {
        Some(Cause::ReturnsBoard)
    } else if mostly(|position| {
        shape(position) == Some(Shape::Nothing) && !position.answer.output.is_empty()
    }) {
        Some(Cause::PrintsMove)
    } else {
        None
    }
}

/// A numbering explains the illegal answers if, read that way, under a tenth of them remain.
fn wrong_numbering(asked: &[AnsweredPosition], illegal: usize) -> Option<Cause> {
    let explains = |numbering: Numbering| {
        let answered = asked
            .iter()
            .filter(|position| !position.has(Flaw::Crash) && !position.has(Flaw::Timeout));
        let still_illegal =
            answered.filter(|position| !is_legal_under(numbering, position)).count();
        10 * still_illegal < illegal
    };
    WRONG_NUMBERINGS.into_iter().find(|(_, numbering)| explains(*numbering)).map(|(cause, _)| cause)
}

fn is_legal_under(numbering: Numbering, position: &AnsweredPosition) -> bool {
    let meant = row_and_column(position).and_then(|(row, col)| numbering(row, col));
    meant.is_some_and(|square| position.board.get(square).is_none())
}

/// The row and column that were answered, on the board or off it.
fn row_and_column(position: &AnsweredPosition) -> Option<(u8, u8)> {
    if let Some(square) = position.square() {
        return Some((square.row(), square.col()));
    }
    let Shape::Pair { numbers: [row, col] } = shape(position)? else { return None };
    Some((row.try_into().ok()?, col.try_into().ok()?))
}

fn wrong_strategy(asked: &[AnsweredPosition]) -> Option<Cause> {
    let missed_wins = with_flaw(asked, Flaw::MissedWin);
    let missed_blocks = with_flaw(asked, Flaw::MissedBlock);
    if missed_wins.len() + missed_blocks.len() < ENOUGH {
        return None;
    }
    if asked.iter().all(|position| position.legal() == first(position.board)) {
        return Some(Cause::LikeSample);
    }
    if let Some(side) = one_sided(&missed_wins, asked).or_else(|| one_sided(&missed_blocks, asked))
    {
        return Some(Cause::IgnoresMe(side));
    }
    if missed_wins.len() >= ENOUGH {
        if missed_wins
            .iter()
            .all(|position| position.chose(position.board.threats(position.me.other())))
        {
            return Some(Cause::BlocksFirst);
        }
        if let Some(line) = common_line(&missed_wins) {
            return Some(Cause::OverlooksLine(line));
        }
    }
    with_flaw(asked, Flaw::Blunder).is_empty().then_some(Cause::Unhurried)
}

/// The side on which all of `missed` lie, if that makes a pattern.
fn one_sided(missed: &[&AnsweredPosition], asked: &[AnsweredPosition]) -> Option<Mark> {
    let side = missed.first()?.me;
    // A run that was cut short, or full of crashes, may not have put the other side to the test.
    let tests_of_other_side = asked.iter().filter(|position| {
        position.me != side && position.legal().is_some() && position.must_block()
    });
    let is_enough = missed.len() >= ENOUGH && tests_of_other_side.count() >= ENOUGH;
    (is_enough && missed.iter().all(|position| position.me == side)).then_some(side)
}

/// The one line that would have won in every position.
fn common_line(missed_wins: &[&AnsweredPosition]) -> Option<Vec<Square>> {
    let is_common =
        |&square: &Square| missed_wins.iter().all(|position| could_win_through(position, square));
    let line: Vec<_> = Square::ALL.into_iter().filter(is_common).collect();
    (line.len() == 3).then_some(line)
}

fn could_win_through(position: &AnsweredPosition, square: Square) -> bool {
    let mut won = position.wins().filter_map(|win| position.board.play(win).ok());
    won.any(|board| board.winning_squares().any(|on_line| on_line == square))
}

#[cfg(test)]
mod tests {
    use ttt_protocol::Board;
    use ttt_protocol::strategy::{Worth, worth};

    use super::*;
    use crate::arena::test_answers::{answers, best};
    use crate::player::NonSquare;

    fn non_square(shape: Shape) -> Fault {
        Fault::NotASquare(NonSquare { text: String::new(), shape })
    }

    #[track_caller]
    fn check(expected: Option<&Cause>, choose: impl Fn(Board, Mark) -> Result<Square, Fault>) {
        assert_eq!(likely_cause(&answers(choose)).as_ref(), expected);
    }

    fn rewritten(change: fn(u8, u8) -> (u8, u8)) -> impl Fn(Board, Mark) -> Result<Square, Fault> {
        move |board, _| {
            let (row, col) = change(best(board).row(), best(board).col());
            Square::new(row, col)
                .ok_or_else(|| non_square(Shape::Pair { numbers: [row.into(), col.into()] }))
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
        check(Some(&Cause::ReturnsBoard), |_, _| Err(non_square(Shape::Board)));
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
