//! The board as lines of text.

use std::{fmt, io};

use anstyle::{AnsiColor, Style};
use ttt_protocol::internal::Ending;
use ttt_protocol::{Board, Mark, Moves, Square};

use super::output::{BOLD, print_line};
use crate::wording;

/// A board on which the winning line stands out in `[ ]`, or else the last move in `( )`.
pub struct Diagram {
    pub board: Board,
    pub last: Option<Square>,
}

/// Prints the final board and who won.
pub fn print_result(moves: Moves, ending: Ending) -> io::Result<()> {
    let diagram = Diagram::after(moves);
    print_line(format_args!("\n{diagram}\n{BOLD}{}.{BOLD:#}", wording::ending(ending)))
}

impl Diagram {
    pub fn after(moves: Moves) -> Self {
        Self { board: moves.board(), last: moves.last().copied() }
    }

    /// `board`, with the move that `mover` has made since it stood at `before`.
    pub fn since(before: Board, board: Board, mover: Mark) -> Self {
        let new: Vec<Square> =
            before.empty_squares().filter(|&square| board.get(square) == Some(mover)).collect();
        let last = match new[..] {
            [only] => Some(only),
            _ => None,
        };
        Self { board, last }
    }

    fn cell(&self, square: Square, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(mark) = self.board.get(square) else { return f.write_str(" . ") };
        let style: Style = match mark {
            Mark::X => AnsiColor::Red.on_default(),
            Mark::O => AnsiColor::Blue.on_default(),
        };
        let (style, open, close) = if self.board.winning_squares().any(|won| won == square) {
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
        for (number, row) in ["3", "2", "1"].into_iter().zip(Square::ALL.chunks(3)) {
            write!(f, "{number} |")?;
            for &square in row {
                self.cell(square, f)?;
            }
            writeln!(f)?;
        }
        f.write_str("    A  B  C")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(squares: &str) -> String {
        let moves = Moves::replay(squares.split(' ').map(|name| name.parse().unwrap())).unwrap();
        anstream::adapter::strip_str(&Diagram::after(moves).to_string()).to_string()
    }

    #[test]
    fn the_last_move_and_the_winning_line_stand_out_without_colour() {
        assert_eq!(plain("A1 B2"), "3 | .  .  . \n2 | . (O) . \n1 | X  .  . \n    A  B  C");
        assert_eq!(
            plain("A1 B2 A2 C1 A3"),
            "3 |[X] .  . \n2 |[X] O  . \n1 |[X] .  O \n    A  B  C"
        );
    }
}
