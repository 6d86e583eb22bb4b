//! A game in a player's feedback, as a row of small boards.

use std::fmt::{self, Display, Formatter};

use ttt_protocol::{Board, Moves};

use super::example::marks;
use crate::player::Spelling;

/// So many fit in 80 columns.
const BOARDS_IN_A_ROW: usize = 7;

pub(super) struct GameText {
    pub moves: Moves,
    pub spelling: Spelling,
}

/// Each row comes after an empty line.
impl Display for GameText {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for row in self.pictures().chunks(BOARDS_IN_A_ROW) {
            writeln!(f)?;
            for line in 0..4 {
                let parts: Vec<_> =
                    row.iter().map(|picture| format!("{:11}", picture[line])).collect();
                write!(f, "\n  {}", parts.concat().trim_end())?;
            }
        }
        Ok(())
    }
}

impl GameText {
    /// Each move, and below it the three rows of the board after it.
    fn pictures(&self) -> Vec<[String; 4]> {
        let mut board = Board::EMPTY;
        let mut pictures = Vec::new();
        for &square in self.moves.iter() {
            let mover = board.turn().expect("these moves were played");
            board = board.play(square).expect("these moves were played");
            let [top, middle, bottom] = board.rows().map(marks);
            pictures.push([
                format!("{mover} {}", self.spelling.write(square)),
                top,
                middle,
                bottom,
            ]);
        }
        pictures
    }
}
