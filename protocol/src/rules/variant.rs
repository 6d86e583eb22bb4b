//! The two games, as a value.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Which game is played.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Variant {
    /// Three in a row, on nine squares.
    #[default]
    Classic,
    /// Three small boards in a row, on nine such boards.
    Ultimate,
}

impl Variant {
    /// How many rows its board has, and how many columns.
    pub const fn size(self) -> u8 {
        match self {
            Self::Classic => 3,
            Self::Ultimate => 9,
        }
    }

    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// As it is on the wire.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
