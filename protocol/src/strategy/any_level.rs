//! The built-in players of both games, by their names.

use serde::{Deserialize, Serialize};

use super::level::Level;

/// A built-in player. First and random play both games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Level"))]
#[serde(rename_all = "snake_case")]
pub enum AnyLevel {
    /// The first legal square, scanning from the top left.
    First,
    /// Any legal square.
    Random,
    /// In classic: a win if there is one, else a block, else any empty square.
    Careful,
    /// In classic: as careful, but only moves that keep the position's worth.
    Perfect,
    /// In classic: of perfect's moves, those with the best chance to beat random.
    Cunning,
    /// In Ultimate: a search of about 60 playouts.
    Easy,
    /// In Ultimate: a search of about 2,000 playouts.
    Medium,
    /// In Ultimate: a search of about 50,000 playouts.
    Hard,
}

impl AnyLevel {
    /// The same level, if it plays the classic game.
    pub const fn classic(self) -> Option<Level> {
        match self {
            Self::First => Some(Level::First),
            Self::Random => Some(Level::Random),
            Self::Careful => Some(Level::Careful),
            Self::Perfect => Some(Level::Perfect),
            Self::Cunning => Some(Level::Cunning),
            Self::Easy | Self::Medium | Self::Hard => None,
        }
    }
}

impl From<Level> for AnyLevel {
    fn from(level: Level) -> Self {
        match level {
            Level::First => Self::First,
            Level::Random => Self::Random,
            Level::Careful => Self::Careful,
            Level::Perfect => Self::Perfect,
            Level::Cunning => Self::Cunning,
        }
    }
}
