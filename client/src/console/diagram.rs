//! The board as lines of text.

use std::{fmt, io};

use anstyle::{AnsiColor, Style};
use ttt_protocol::internal::{AnyBoard, AnyMoves, AnySquare, Ending};
use ttt_protocol::ultimate::{self, SmallBoard};
use ttt_protocol::{Mark, Outcome, Square};

use super::output::{BOLD, print_line};
use crate::{ultimate_words, wording};

/// A board on which the winning line stands out in `[ ]`, or else the last move in `( )`.
///
/// In Ultimate, a small board that is won is filled with its owner's mark.
pub struct Diagram {
    board: AnyBoard,
    last: Option<AnySquare>,
    /// In Ultimate, a `*` then marks each square that can be played.
    goes_on: bool,
}

/// Prints the final board and who won.
pub fn print_result(moves: AnyMoves, ending: Ending) -> io::Result<()> {
    let diagram = Diagram::after(moves);
    print_line(format_args!("\n{diagram}\n{BOLD}{}.{BOLD:#}", wording::ending(ending)))
}

impl Diagram {
    pub fn after(moves: AnyMoves) -> Self {
        Self { board: moves.board(), last: moves.last(), goes_on: false }
    }

    /// As [`after`](Self::after), in a game that may go on.
    pub fn so_far(moves: AnyMoves) -> Self {
        Self { goes_on: true, ..Self::after(moves) }
    }

    /// `board`, with the move that `mover` has made since it stood at `before`.
    pub fn since(before: AnyBoard, board: AnyBoard, mover: Mark) -> Self {
        let classic = match board {
            AnyBoard::Classic(classic) => classic,
            AnyBoard::Ultimate(played) => return Self::so_far(played.into()),
        };
        let is_new = |&square: &Square| {
            before.get(square.into()).is_none() && classic.get(square) == Some(mover)
        };
        let new: Vec<Square> = Square::ALL.into_iter().filter(is_new).collect();
        let last = match new[..] {
            [only] => Some(only.into()),
            _ => None,
        };
        Self { board, last, goes_on: true }
    }

    fn write_classic(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, row) in ["3", "2", "1"].into_iter().zip(Square::ALL.chunks(3)) {
            write!(f, "{number} |")?;
            for &square in row {
                match self.board.get(square.into()) {
                    Some(mark) => self.write_mark(mark, square.into(), f)?,
                    None => f.write_str(" . ")?,
                }
            }
            writeln!(f)?;
        }
        f.write_str("    A  B  C")
    }

    fn write_ultimate(&self, board: ultimate::Board, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const RULE: &str = "  +---------+---------+---------+";
        for boards in SmallBoard::ALL.chunks(3) {
            writeln!(f, "{RULE}")?;
            for places in SmallBoard::ALL.chunks(3) {
                write!(f, "{} |", 9 - ultimate::Square::within(boards[0], places[0]).row())?;
                for &small in boards {
                    for &place in places {
                        self.write_small_square(board, ultimate::Square::within(small, place), f)?;
                    }
                    f.write_str("|")?;
                }
                writeln!(f)?;
            }
        }
        write!(f, "{RULE}\n    A  B  C   D  E  F   G  H  I")?;
        ultimate_words::owners(board).map_or(Ok(()), |owners| write!(f, "\n{owners}"))
    }

    fn write_small_square(
        &self,
        board: ultimate::Board,
        square: ultimate::Square,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let owner = board.outcome_of(square.small_board()).and_then(Outcome::winner);
        match owner.or(board.get(square)) {
            Some(mark) => self.write_mark(mark, square.into(), f),
            None if self.goes_on && board.play(square).is_ok() => write!(f, " {BOLD}*{BOLD:#} "),
            None => f.write_str(" . "),
        }
    }

    fn write_mark(&self, mark: Mark, square: AnySquare, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let style: Style = match mark {
            Mark::X => AnsiColor::Red.on_default(),
            Mark::O => AnsiColor::Blue.on_default(),
        };
        let (style, open, close) = if self.board.winning_squares().contains(&square) {
            (style.bold().invert(), '[', ']')
        } else if self.last == Some(square) {
            (style.bold(), '(', ')')
        } else {
            (style, ' ', ' ')
        };
        write!(f, "{style}{open}{mark}{close}{style:#}")
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.board {
            AnyBoard::Classic(_) => self.write_classic(f),
            AnyBoard::Ultimate(moves) => self.write_ultimate(moves.board(), f),
        }
    }
}

#[cfg(test)]
mod tests {
    use ttt_protocol::wire::Variant;

    use super::*;

    fn plain(variant: Variant, squares: &str) -> String {
        let squares = squares.split(' ').map(|name| AnySquare::parse(variant, name).unwrap());
        let moves = AnyMoves::replay(variant, squares).unwrap();
        anstream::adapter::strip_str(&Diagram::so_far(moves).to_string()).to_string()
    }

    #[test]
    fn the_last_move_and_the_winning_line_stand_out_without_colour() {
        assert_eq!(
            plain(Variant::Classic, "A1 B2"),
            "3 | .  .  . \n2 | . (O) . \n1 | X  .  . \n    A  B  C"
        );
        assert_eq!(
            plain(Variant::Classic, "A1 B2 A2 C1 A3"),
            "3 |[X] .  . \n2 |[X] O  . \n1 |[X] .  O \n    A  B  C"
        );
    }

    #[test]
    fn the_due_board_and_the_owners_stand_out_without_colour() {
        let expected = [
            "  +---------+---------+---------+",
            "9 | .  .  . | .  .  . | *  *  * |",
            "8 | .  X  . | .  X  . | *  *  * |",
            "7 | .  .  . | .  .  . | *  *  * |",
            "  +---------+---------+---------+",
            "6 | .  .  . | O  O (O)| .  .  . |",
            "5 | .  .  . | O  O  O | .  .  . |",
            "4 | .  .  . | O  O  O | .  .  . |",
            "  +---------+---------+---------+",
            "3 | .  .  . | .  .  . | .  .  . |",
            "2 | .  .  . | .  .  . | .  .  . |",
            "1 | .  .  . | .  .  . | .  .  . |",
            "  +---------+---------+---------+",
            "    A  B  C   D  E  F   G  H  I",
            "O has: centre.",
        ];
        assert_eq!(plain(Variant::Ultimate, "E5 D6 B8 E6 E8 F6"), expected.join("\n"));
    }
}
