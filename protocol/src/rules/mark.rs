//! The two sides.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A side. As data, X is 1 and O is 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// Player 1, who moves first.
    X = 1,
    /// Player 2.
    O = 2,
}

impl Mark {
    /// X, then O.
    pub const ALL: [Self; 2] = [Self::X, Self::O];

    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// 1 for X, 2 for O.
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// X for 1, O for 2.
    pub const fn from_number(number: u8) -> Option<Self> {
        match number {
            1 => Some(Self::X),
            2 => Some(Self::O),
            _ => None,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.number())
    }
}

impl<'de> Deserialize<'de> for Mark {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mark = u8::deserialize(deserializer).ok().and_then(Self::from_number);
        mark.ok_or_else(|| D::Error::custom("a side is the number 1 for X or 2 for O"))
    }
}
