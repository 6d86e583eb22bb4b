//! A position, and what can be played in it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::square::Square;
use crate::rules::by_mark::ByMark;
use crate::rules::lines::{FULL, lines_in};
use crate::rules::mark::Mark;
use crate::rules::outcome::Outcome;

/// A position that can come up in a game.
///
/// As data it is three rows, top row first, with 0 for empty, 1 for X and 2 for O.
///
/// ```
/// use ttt_protocol::{Board, Mark};
///
/// let board = Board::EMPTY.play("C3".parse()?)?.play("B1".parse()?)?;
///
/// assert_eq!(board.rows(), [[0, 0, 1], [0, 0, 0], [0, 2, 0]]);
/// assert_eq!(board.turn(), Some(Mark::X));
/// assert_eq!(board.to_string(), "\
/// 3 | . . X
/// 2 | . . .
/// 1 | . O .
///     A B C");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[[u8; 3]; 3]", into = "[[u8; 3]; 3]")]
pub struct Board {
    marks: ByMark<u16>,
}

/// Why a square cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// It has a mark already.
    #[error("{0} is taken; choose an empty square")]
    Taken(Square),
    /// The game has ended.
    #[error("the game is over; no move can follow")]
    GameOver,
}

/// Rows that no game leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no game leads to this board: cells are 0, 1 or 2, turns alternate, and a win ends play")]
#[non_exhaustive]
pub struct ImpossibleBoard;

impl Board {
    /// The board before the first move.
    pub const EMPTY: Self = Self { marks: ByMark { x: 0, o: 0 } };

    /// The mark on `square`.
    pub fn get(self, square: Square) -> Option<Mark> {
        self.marks.find(|marks| marks & square.bit() != 0)
    }

    /// The squares without a mark, in reading order.
    pub fn empty_squares(self) -> impl Iterator<Item = Square> + Clone {
        Square::in_mask(FULL & !self.taken())
    }

    /// How many marks are on the board.
    pub const fn ply(self) -> u32 {
        self.taken().count_ones()
    }

    /// The side to move, or `None` once the game is over.
    pub fn turn(self) -> Option<Mark> {
        let next = if self.ply().is_multiple_of(2) { Mark::X } else { Mark::O };
        self.outcome().is_none().then_some(next)
    }

    /// The board after the side to move has played `square`.
    pub fn play(mut self, square: Square) -> Result<Self, IllegalMove> {
        let mark = self.turn().ok_or(IllegalMove::GameOver)?;
        if self.get(square).is_some() {
            return Err(IllegalMove::Taken(square));
        }
        self.marks[mark] |= square.bit();
        Ok(self)
    }

    /// Each legal move with the board that it leads to. There are none once the game is over.
    pub fn successors(self) -> impl Iterator<Item = (Square, Self)> + Clone {
        self.empty_squares().filter_map(move |square| Some((square, self.play(square).ok()?)))
    }

    /// The result, or `None` while the game goes on.
    pub fn outcome(self) -> Option<Outcome> {
        match self.marks.find(|&marks| lines_in(marks) != 0) {
            Some(winner) => Some(Outcome::Win(winner)),
            None => (self.taken() == FULL).then_some(Outcome::Draw),
        }
    }

    /// The squares of the winning line, or of both if the last move made two.
    pub fn winning_squares(self) -> impl Iterator<Item = Square> + Clone {
        Square::in_mask(lines_in(self.marks.x) | lines_in(self.marks.o))
    }

    /// The empty squares that would give `mark` three in a row.
    pub fn threats(self, mark: Mark) -> impl Iterator<Item = Square> + Clone {
        self.empty_squares()
            .filter(move |square| lines_in(self.marks[mark] | square.bit()) & square.bit() != 0)
    }

    /// The board as data.
    pub fn rows(self) -> [[u8; 3]; 3] {
        let cell = |index: usize| self.get(Square::ALL[index]).map_or(0, Mark::number);
        [0, 3, 6].map(|start| [cell(start), cell(start + 1), cell(start + 2)])
    }

    /// Every position that can come up in a game, emptiest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut boards: Vec<Self> = (0..=FULL)
            .flat_map(|x| (0..=FULL).map(move |o| Self { marks: ByMark { x, o } }))
            .filter(|board| board.is_reachable())
            .collect();
        boards.sort_by_key(|board| board.ply());
        boards.into_iter()
    }

    const fn taken(self) -> u16 {
        self.marks.x | self.marks.o
    }

    fn is_reachable(self) -> bool {
        let ByMark { x, o } = self.marks;
        if x & o != 0 {
            return false;
        }
        // Whoever did not move last cannot have won: the game would have ended there.
        match x.count_ones().checked_sub(o.count_ones()) {
            Some(0) => lines_in(x) == 0,
            Some(1) => lines_in(o) == 0,
            _ => false,
        }
    }
}

impl TryFrom<[[u8; 3]; 3]> for Board {
    type Error = ImpossibleBoard;

    fn try_from(rows: [[u8; 3]; 3]) -> Result<Self, ImpossibleBoard> {
        let mut board = Self::EMPTY;
        for (square, &cell) in Square::ALL.into_iter().zip(rows.as_flattened()) {
            if cell != 0 {
                board.marks[Mark::from_number(cell).ok_or(ImpossibleBoard)?] |= square.bit();
            }
        }
        if board.is_reachable() { Ok(board) } else { Err(ImpossibleBoard) }
    }
}

impl From<Board> for [[u8; 3]; 3] {
    fn from(board: Board) -> Self {
        board.rows()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, row) in ["3", "2", "1"].into_iter().zip(self.rows()) {
            let [a, b, c] = row.map(|cell| [".", "X", "O"][usize::from(cell)]);
            writeln!(f, "{number} | {a} {b} {c}")?;
        }
        f.write_str("    A B C")
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({:?})", self.rows())
    }
}
