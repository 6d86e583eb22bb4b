//! A square of the board.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::square_name::{self, NotASquare};
use crate::rules::variant::Variant;

/// One of the nine squares. Columns are A to C from the left, rows 1 to 3 from the bottom.
///
/// Text is read leniently, and always written like `B2`, in JSON too. [`Square::new`] takes a row
/// and a column, counted from 0 at the top left.
///
/// ```
/// use ttt_protocol::Square;
///
/// let square: Square = " 3c ".parse()?;
/// assert_eq!(square.to_string(), "C3");
/// assert_eq!(Square::new(0, 2), Some(square));
/// # Ok::<(), ttt_protocol::NotASquare>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// Every square in reading order, from A3 to C1.
    pub const ALL: [Self; 9] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8)];

    /// The square at `[row, col]`, if both are 0, 1 or 2.
    pub const fn new(row: u8, col: u8) -> Option<Self> {
        if row < 3 && col < 3 { Some(Self(row * 3 + col)) } else { None }
    }

    /// 0 to 2, from the top.
    pub const fn row(self) -> u8 {
        self.0 / 3
    }

    /// 0 to 2, from the left.
    pub const fn col(self) -> u8 {
        self.0 % 3
    }

    /// Its place in [`Square::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn bit(self) -> u16 {
        1 << self.0
    }

    /// The squares whose bits are set, in reading order.
    pub(crate) fn in_mask(mask: u16) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().filter(move |square| mask & square.bit() != 0)
    }

    const fn name(self) -> &'static str {
        ["A3", "B3", "C3", "A2", "B2", "C2", "A1", "B1", "C1"][self.index()]
    }
}

impl FromStr for Square {
    type Err = NotASquare;

    fn from_str(text: &str) -> Result<Self, NotASquare> {
        square_name::read(Variant::Classic, text).map(Self)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        square_name::deserialize(deserializer)
    }
}
