//! One position in a player's feedback: the board, with the facts beside it.

use std::fmt::{self, Display, Formatter};

use ttt_protocol::Square;

use crate::arena::answered::Flaw;
use crate::arena::findings::Example;
use crate::escape::escape;
use crate::player::{Call, Fault, Spelling};

/// Lines of a player's output that are shown with a position.
const PRINTED_LINES: usize = 8;

pub(super) struct ExampleText<'a> {
    pub example: &'a Example,
    pub flaw: Flaw,
    pub call: &'a Call,
    pub spelling: Spelling,
}

/// Each line comes after a line break.
impl Display for ExampleText<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let diagram = self.diagram();
        let facts = self.facts();
        let width = diagram.iter().map(|line| line.len() + 3).fold(13, usize::max);
        for index in 0..diagram.len().max(facts.len()) {
            let board = diagram.get(index).map_or("", String::as_str);
            let fact = escape(facts.get(index).map_or("", String::as_str));
            let line = format!("  {board:width$}{fact}");
            write!(f, "\n{}", line.trim_end())?;
        }
        Ok(())
    }
}

impl ExampleText<'_> {
    /// The board, labelled as the player names its squares.
    fn diagram(&self) -> Vec<String> {
        let board = self.example.asked.board;
        if self.spelling == Spelling::Name {
            return board.to_string().lines().map(String::from).collect();
        }
        let rows = board.rows().map(marks);
        if matches!(self.spelling, Spelling::Index | Spelling::Key) {
            let numbers = |row: &[Square]| {
                row.iter().map(|&square| self.spelling.write(square)).collect::<Vec<_>>().join(" ")
            };
            let lines = rows.iter().zip(Square::ALL.chunks(3));
            return lines.map(|(marks, row)| format!("{marks} | {}", numbers(row))).collect();
        }
        let mut lines = vec!["    0 1 2".to_owned()];
        lines.extend(rows.iter().enumerate().map(|(number, marks)| format!("{number} | {marks}")));
        lines
    }

    fn facts(&self) -> Vec<String> {
        let Example { asked, in_own_games } = self.example;
        let own = if *in_own_games { " Your own moves can lead here." } else { "" };
        let mut facts = vec![format!("You are {}.{own}", asked.me)];
        if let Some(call) = self.call.write(asked.board) {
            facts.push(labelled("Call:", &call));
        }
        facts.push(self.answer());
        let label = if self.flaw == Flaw::Blunder { "Better:" } else { "Right:" };
        facts.push(labelled(label, &self.right_answers()));

        let printed: Vec<_> = asked.answer.output.trim_end().lines().collect();
        let last_lines = &printed[printed.len().saturating_sub(PRINTED_LINES)..];
        for (index, line) in last_lines.iter().enumerate() {
            facts.push(labelled(if index == 0 { "Printed:" } else { "" }, line));
        }
        facts
    }

    fn answer(&self) -> String {
        let asked = &self.example.asked;
        let answer = match &asked.answer.choice {
            Ok(square) if asked.legal().is_some() => self.spelling.write(*square),
            Ok(square) => format!("{}, which is taken", self.spelling.write(*square)),
            Err(Fault::NotASquare(given)) => format!("{}, which is not a square", given.text),
            Err(fault) => return labelled("Error:", &fault.to_string()),
        };
        labelled("Answer:", &answer)
    }

    fn right_answers(&self) -> String {
        let asked = &self.example.asked;
        if asked.can_win() {
            format!("{}, to win", self.either(asked.wins()))
        } else if asked.must_block() {
            format!("{}, to block", self.either(asked.blocks()))
        } else if self.flaw == Flaw::Blunder {
            self.either(asked.best())
        } else {
            format!("any empty square, such as {}", self.either(asked.best().take(1)))
        }
    }

    fn either(&self, squares: impl Iterator<Item = Square>) -> String {
        squares.map(|square| self.spelling.write(square)).collect::<Vec<_>>().join(" or ")
    }
}

/// One row of a board, like `X . O`.
pub(super) fn marks(row: [u8; 3]) -> String {
    row.map(|cell| [".", "X", "O"][usize::from(cell)]).join(" ")
}

fn labelled(label: &str, text: &str) -> String {
    format!("{label:10}{text}")
}
