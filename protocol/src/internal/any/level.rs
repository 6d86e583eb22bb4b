//! Which game each built-in player plays, and how.

use std::fmt;
use std::str::FromStr;

use rand::Rng;
use rand::seq::IteratorRandom;
use serde::Serialize;

use super::board::AnyBoard;
use super::square::AnySquare;
use crate::escape::excerpt;
use crate::rules::Variant;
use crate::strategy::any_level::AnyLevel;
use crate::strategy::search::search;

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a level; choose {classic}, or in Ultimate {ultimate}",
    classic = AnyLevel::in_words(Variant::Classic),
    ultimate = AnyLevel::in_words(Variant::Ultimate)
)]
pub struct NotALevel(String);

/// A level that plays only the other game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{level} does not play the variant {variant}; choose {levels}",
    levels = AnyLevel::in_words(*.variant)
)]
pub struct WrongLevel {
    level: AnyLevel,
    variant: Variant,
}

impl AnyLevel {
    /// The levels of both games.
    pub const ALL: [Self; 8] = [
        Self::First,
        Self::Random,
        Self::Careful,
        Self::Perfect,
        Self::Cunning,
        Self::Easy,
        Self::Medium,
        Self::Hard,
    ];

    /// The levels that play a variant, weakest first.
    pub const fn of(variant: Variant) -> [Self; 5] {
        match variant {
            Variant::Classic => {
                [Self::First, Self::Random, Self::Careful, Self::Perfect, Self::Cunning]
            }
            Variant::Ultimate => [Self::First, Self::Random, Self::Easy, Self::Medium, Self::Hard],
        }
    }

    /// The level that plays a variant unless another is chosen.
    pub const fn usual(variant: Variant) -> Self {
        match variant {
            Variant::Classic => Self::Perfect,
            Variant::Ultimate => Self::Hard,
        }
    }

    /// The levels of a variant, like `first, random, easy, medium or hard`.
    pub fn in_words(variant: Variant) -> String {
        let [others @ .., last] = Self::of(variant).map(|level| level.to_string());
        format!("{} or {last}", others.join(", "))
    }

    /// The level itself, if it plays `variant`.
    pub fn check(self, variant: Variant) -> Result<Self, WrongLevel> {
        let plays = Self::of(variant).contains(&self);
        if plays { Ok(self) } else { Err(WrongLevel { level: self, variant }) }
    }

    /// The most playouts that it makes for a move. A level without any answers at once, and one
    /// with some must not run on a thread that has other duties.
    pub const fn playouts(self) -> Option<u32> {
        match self {
            Self::Easy => Some(60),
            Self::Medium => Some(2_000),
            Self::Hard => Some(50_000),
            Self::First | Self::Random | Self::Careful | Self::Perfect | Self::Cunning => None,
        }
    }

    /// Its move, unless the game is over or is one that it does not play. A search asks `has_time`
    /// now and then, and stops early once that says no.
    pub fn choose(
        self,
        board: AnyBoard,
        rng: &mut impl Rng,
        has_time: impl FnMut() -> bool,
    ) -> Option<AnySquare> {
        let board = match board {
            AnyBoard::Classic(board) => return self.classic()?.choose(board, rng).map(Into::into),
            AnyBoard::Ultimate(moves) => moves.board(),
        };
        let square = match self {
            Self::First => board.legal().next(),
            Self::Random => board.legal().choose(rng),
            _ => search(board, self.playouts()?, rng, has_time),
        };
        square.map(Into::into)
    }
}

impl FromStr for AnyLevel {
    type Err = NotALevel;

    fn from_str(text: &str) -> Result<Self, NotALevel> {
        let is_named = |level: &Self| level.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| NotALevel(excerpt(text, 40)))
    }
}

/// As it is on the wire.
impl fmt::Display for AnyLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
