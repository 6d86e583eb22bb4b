//! A square of the large board.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::small_board::SmallBoard;
use crate::rules::square_name::{self, NotASquare};
use crate::rules::variant::Variant;

/// One of the 81 squares. Columns are A to I from the left, rows 1 to 9 from the bottom.
///
/// Text is read leniently, and always written like `E5`, in JSON too. [`Square::new`] takes a row
/// and a column, counted from 0 at the top left.
///
/// ```
/// use ttt_protocol::ultimate::Square;
///
/// let square: Square = "d6".parse()?;
/// assert_eq!(Square::new(3, 3), Some(square));
/// assert_eq!(square.small_board().to_string(), "centre");
/// assert_eq!(square.sends_to().to_string(), "top left");
/// # Ok::<(), ttt_protocol::NotASquare>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// The square at `[row, col]`, if both are 0 to 8.
    pub const fn new(row: u8, col: u8) -> Option<Self> {
        if row < 9 && col < 9 { Some(Self(row * 9 + col)) } else { None }
    }

    /// The square of `small_board` that has the `place` which another small board has in the grid.
    pub const fn within(small_board: SmallBoard, place: SmallBoard) -> Self {
        let row = small_board.0 / 3 * 3 + place.0 / 3;
        let col = small_board.0 % 3 * 3 + place.0 % 3;
        Self(row * 9 + col)
    }

    /// 0 to 8, from the top.
    pub const fn row(self) -> u8 {
        self.0 / 9
    }

    /// 0 to 8, from the left.
    pub const fn col(self) -> u8 {
        self.0 % 9
    }

    /// The small board that it is in.
    pub const fn small_board(self) -> SmallBoard {
        SmallBoard(self.row() / 3 * 3 + self.col() / 3)
    }

    /// The small board in which the opponent must answer it, unless that is closed.
    pub const fn sends_to(self) -> SmallBoard {
        SmallBoard(self.row() % 3 * 3 + self.col() % 3)
    }

    /// Every square, in reading order.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// Its bit among the squares of its small board.
    pub(super) const fn bit(self) -> u16 {
        self.sends_to().bit()
    }
}

impl FromStr for Square {
    type Err = NotASquare;

    fn from_str(text: &str) -> Result<Self, NotASquare> {
        square_name::read(Variant::Ultimate, text).map(Self)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'A' + self.col(), b'9' - self.row()];
        f.pad(str::from_utf8(&name).expect("a letter and a digit are text"))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        square_name::deserialize(deserializer)
    }
}
