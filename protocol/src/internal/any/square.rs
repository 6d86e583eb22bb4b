//! A square of either game.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::rules::{NotASquare, Square, Variant, ultimate};

/// A square of either game. A name alone is none yet, since `A3` is another one in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum AnySquare {
    /// One of nine.
    Classic(Square),
    /// One of 81.
    Ultimate(ultimate::Square),
}

impl AnySquare {
    /// The square at `[row, col]`, counted from 0 at the top left, if the variant has it.
    pub fn new(variant: Variant, row: u8, col: u8) -> Option<Self> {
        match variant {
            Variant::Classic => Square::new(row, col).map(Self::Classic),
            Variant::Ultimate => ultimate::Square::new(row, col).map(Self::Ultimate),
        }
    }

    /// The square that `text` names in the variant.
    pub fn parse(variant: Variant, text: &str) -> Result<Self, NotASquare> {
        match variant {
            Variant::Classic => text.parse().map(Self::Classic),
            Variant::Ultimate => text.parse().map(Self::Ultimate),
        }
    }

    /// The square that a `move` means in the variant: a name, or `[row, col]`.
    pub(in crate::internal) fn from_json(
        variant: Variant,
        sent: &Value,
    ) -> Result<Self, NotASquare> {
        let index = |value: &Value| u8::try_from(value.as_u64()?).ok();
        let at_pair = |pair: &[Value]| {
            let [row, col] = pair else { return None };
            Self::new(variant, index(row)?, index(col)?)
        };
        match sent {
            Value::String(text) => Self::parse(variant, text),
            Value::Array(pair) => at_pair(pair).ok_or_else(|| NotASquare::bad_pair(variant, sent)),
            _ => Err(NotASquare::bad_name(variant, sent)),
        }
    }

    /// From 0 at the top.
    pub const fn row(self) -> u8 {
        match self {
            Self::Classic(square) => square.row(),
            Self::Ultimate(square) => square.row(),
        }
    }

    /// From 0 at the left.
    pub const fn col(self) -> u8 {
        match self {
            Self::Classic(square) => square.col(),
            Self::Ultimate(square) => square.col(),
        }
    }

    /// The square, if it is one of the classic game.
    pub const fn classic(self) -> Option<Square> {
        match self {
            Self::Classic(square) => Some(square),
            Self::Ultimate(_) => None,
        }
    }
}

impl From<Square> for AnySquare {
    fn from(square: Square) -> Self {
        Self::Classic(square)
    }
}

impl From<ultimate::Square> for AnySquare {
    fn from(square: ultimate::Square) -> Self {
        Self::Ultimate(square)
    }
}

impl fmt::Display for AnySquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic(square) => square.fmt(f),
            Self::Ultimate(square) => square.fmt(f),
        }
    }
}
