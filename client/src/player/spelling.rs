//! Each player's own way of writing a square: a Scheme student has never seen `C3`.

use ttt_protocol::internal::AnySquare;

/// How a square is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// `C3`
    #[default]
    Name,
    /// `[0, 2]`
    Array,
    /// `(0, 2)`
    Tuple,
    /// `(0 2)`
    List,
    /// `0 2`
    Bare,
    /// `2`, an index into a list of nine
    Index,
    /// `9`, as on a number pad
    Key,
}

impl Spelling {
    pub fn write(self, square: impl Into<AnySquare>) -> String {
        let square = square.into();
        match self {
            Self::Name => square.to_string(),
            Self::Index => (3 * square.row() + square.col()).to_string(),
            Self::Key => (7 - 3 * square.row() + square.col()).to_string(),
            _ => self.write_pair([square.row().into(), square.col().into()]),
        }
    }

    /// A row and a column, which need not be on the board.
    pub(super) fn write_pair(self, [row, col]: [i64; 2]) -> String {
        match self {
            Self::Name | Self::Array => format!("[{row}, {col}]"),
            Self::Tuple | Self::Index | Self::Key => format!("({row}, {col})"),
            Self::List => format!("({row} {col})"),
            Self::Bare => format!("{row} {col}"),
        }
    }
}
