//! A position, and what can be played in it.

use std::array;
use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

use super::small_board::SmallBoard;
use super::square::Square;
use crate::rules::by_mark::ByMark;
use crate::rules::lines::{FULL, lines_in};
use crate::rules::mark::Mark;
use crate::rules::outcome::Outcome;

/// A position that can come up in a game, with the small board that is due.
///
/// As data it is nine rows, top row first, with 0 for empty, 1 for X and 2 for O. Those do not say
/// which small board is due, so a board is made only by playing moves.
///
/// ```
/// use ttt_protocol::ultimate::Board;
///
/// let board = Board::EMPTY.play("F6".parse()?)?;
///
/// assert_eq!(board.due().map(|due| due.to_string()).as_deref(), Some("top right"));
/// assert_eq!(board.legal().count(), 9);
/// assert_eq!(
///     board.play("A1".parse()?).unwrap_err().to_string(),
///     "A1 is in the wrong board; choose an empty square in the top right board, G7 to I9",
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "[[u8; 9]; 9]")]
pub struct Board {
    /// For each small board, a bit for each of its squares.
    marks: ByMark<[u16; 9]>,
    /// A bit for each small board.
    won: ByMark<u16>,
    /// A bit for each small board that is won or full.
    closed: u16,
    /// It is always open.
    due: Option<SmallBoard>,
    ply: u8,
}

/// Why a square cannot be played. Its text names the small board that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The square has a mark already.
    #[error("{square} is taken; {remedy}", remedy = remedy(*.due))]
    #[non_exhaustive]
    Taken {
        /// The square that was played.
        square: Square,
        /// The small board that is due, if one is.
        due: Option<SmallBoard>,
    },
    /// Another small board is due.
    #[error("{square} is in the wrong board; {remedy}", remedy = remedy(Some(*.due)))]
    #[non_exhaustive]
    WrongBoard {
        /// The square that was played.
        square: Square,
        /// The small board that is due.
        due: SmallBoard,
    },
    /// The square's small board has been won.
    #[error("{square} is in a board that is won; {remedy}", remedy = remedy(None))]
    #[non_exhaustive]
    Closed {
        /// The square that was played.
        square: Square,
    },
    /// The game has ended.
    #[error("the game is over; no move can follow")]
    GameOver,
}

fn remedy(due: Option<SmallBoard>) -> String {
    let Some(due) = due else { return "choose an empty square in any open board".into() };
    let [bottom_left, top_right] = [6, 2].map(|corner| Square::within(due, SmallBoard(corner)));
    format!("choose an empty square in the {due} board, {bottom_left} to {top_right}")
}

impl Board {
    /// The board before the first move.
    pub const EMPTY: Self = Self {
        marks: ByMark { x: [0; 9], o: [0; 9] },
        won: ByMark { x: 0, o: 0 },
        closed: 0,
        due: None,
        ply: 0,
    };

    /// The mark on `square`.
    pub fn get(self, square: Square) -> Option<Mark> {
        self.marks.find(|marks| marks[square.small_board().index()] & square.bit() != 0)
    }

    /// How many marks are on the board.
    pub const fn ply(self) -> u32 {
        self.ply as u32
    }

    /// The side to move, or `None` once the game is over.
    pub fn turn(self) -> Option<Mark> {
        let next = if self.ply.is_multiple_of(2) { Mark::X } else { Mark::O };
        self.outcome().is_none().then_some(next)
    }

    /// The small board in which the next move must be, or `None` if any open one will do.
    pub const fn due(self) -> Option<SmallBoard> {
        self.due
    }

    /// The squares that can be played, in reading order. There are none once the game is over.
    pub fn legal(self) -> impl Iterator<Item = Square> + Clone {
        let goes_on = self.outcome().is_none();
        Square::all().filter(move |&square| goes_on && self.check(square).is_ok())
    }

    /// The board after the side to move has played `square`.
    pub fn play(mut self, square: Square) -> Result<Self, IllegalMove> {
        let mark = self.turn().ok_or(IllegalMove::GameOver)?;
        self.check(square)?;
        let small = square.small_board();
        self.marks[mark][small.index()] |= square.bit();
        self.ply += 1;

        let marks = self.marks.map(|marks| marks[small.index()]);
        let is_won = lines_in(marks[mark]) != 0;
        if is_won {
            self.won[mark] |= small.bit();
        }
        if is_won || marks.x | marks.o == FULL {
            self.closed |= small.bit();
        }
        self.due = Some(square.sends_to()).filter(|&next| !self.is_closed(next));
        Ok(self)
    }

    /// The result, or `None` while the game goes on.
    pub fn outcome(self) -> Option<Outcome> {
        if let Some(winner) = self.won.find(|&won| lines_in(won) != 0) {
            return Some(Outcome::Win(winner));
        }
        (self.closed == FULL).then(|| match self.won.x.count_ones().cmp(&self.won.o.count_ones()) {
            Ordering::Greater => Outcome::Win(Mark::X),
            Ordering::Less => Outcome::Win(Mark::O),
            Ordering::Equal => Outcome::Draw,
        })
    }

    /// How a small board has closed, or `None` while it is open.
    pub fn outcome_of(self, small: SmallBoard) -> Option<Outcome> {
        match self.won.find(|won| won & small.bit() != 0) {
            Some(winner) => Some(Outcome::Win(winner)),
            None => self.is_closed(small).then_some(Outcome::Draw),
        }
    }

    /// The small boards that stand three in a row. A win by more boards has none.
    pub fn winning_boards(self) -> impl Iterator<Item = SmallBoard> + Clone {
        let lines = lines_in(self.won.x) | lines_in(self.won.o);
        SmallBoard::ALL.into_iter().filter(move |small| lines & small.bit() != 0)
    }

    /// The board as data.
    pub fn rows(self) -> [[u8; 9]; 9] {
        let mut rows = [[0; 9]; 9];
        for (cell, square) in rows.as_flattened_mut().iter_mut().zip(Square::all()) {
            *cell = self.get(square).map_or(0, Mark::number);
        }
        rows
    }

    /// The small boards as data: 0 for open, 1 for X, 2 for O and 3 for drawn.
    pub(crate) fn boards(self) -> [[u8; 3]; 3] {
        let cell = |index: usize| match self.outcome_of(SmallBoard::ALL[index]) {
            None => 0,
            Some(Outcome::Win(winner)) => winner.number(),
            Some(Outcome::Draw) => 3,
        };
        array::from_fn(|row| array::from_fn(|col| cell(row * 3 + col)))
    }

    fn is_closed(self, small: SmallBoard) -> bool {
        self.closed & small.bit() != 0
    }

    /// Whether `square` can be played, if the game goes on.
    fn check(self, square: Square) -> Result<(), IllegalMove> {
        let small = square.small_board();
        if let Some(due) = self.due.filter(|&due| due != small) {
            Err(IllegalMove::WrongBoard { square, due })
        } else if self.get(square).is_some() {
            Err(IllegalMove::Taken { square, due: self.due })
        } else if self.is_closed(small) {
            Err(IllegalMove::Closed { square })
        } else {
            Ok(())
        }
    }
}

impl From<Board> for [[u8; 9]; 9] {
    fn from(board: Board) -> Self {
        board.rows()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, row) in (1..=9).rev().zip(self.rows()) {
            let signs = row.map(|cell| [".", "X", "O"][usize::from(cell)]);
            let thirds: Vec<String> = signs.chunks(3).map(|third| third.join(" ")).collect();
            writeln!(f, "{number} | {}", thirds.join(" | "))?;
            if number == 7 || number == 4 {
                writeln!(f, "  |-------+-------+------")?;
            }
        }
        f.write_str("    A B C   D E F   G H I")
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({:?}, due: {:?})", self.rows(), self.due)
    }
}
