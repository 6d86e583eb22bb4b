//! A wish for a game.

use serde::{Deserialize, Deserializer, Serialize};

use crate::rules::{Mark, Variant};
use crate::strategy::Level;
use crate::strategy::any_level::AnyLevel;

/// A wish for a game. The default takes any opponent and either side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Seek {
    /// Pairs only with seeks in the same room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// The side to play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub me: Option<Mark>,
    /// Starts at once against the server's own bot of this level.
    ///
    /// In Rust, a level that only Ultimate has is named as the `opponent`, like `house-hard`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<AnyLevel>"))]
    #[cfg_attr(test, schemars(description = "Starts at once against the house, at this level."))]
    pub house: Option<Level>,
    /// A level that only Ultimate has. It is sent as `house`, whose type holds only classic ones.
    #[serde(rename(serialize = "house"), skip_serializing_if = "Option::is_none")]
    #[serde(skip_deserializing)]
    #[cfg_attr(test, schemars(skip))]
    pub(crate) searching_house: Option<AnyLevel>,
    /// The game to play. It pairs only with seeks of the same one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<Variant>,
    /// Is not used up: pairs with every seek that fits and is not on standby itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standby: Option<bool>,
    /// With standby: it is passed over while its connection has this many games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_once: Option<u32>,
    /// Both sides' milliseconds for each move: 100 to 3,600,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_ms: Option<u64>,
    /// Pairs only with a seek of this name, and takes that one's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    /// Any number. An error about this seek carries it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_id: Option<u64>,
}

impl Seek {
    /// Puts a level of either game into the field that can hold it.
    pub(crate) fn store_house(&mut self, level: Option<AnyLevel>) {
        self.house = level.and_then(AnyLevel::classic);
        self.searching_house = level.filter(|_| self.house.is_none());
    }
}

/// Reads a seek whose `house` may be a level of either game.
pub(super) fn read_seek<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Seek, D::Error> {
    #[derive(Deserialize)]
    struct Sent {
        house: Option<AnyLevel>,
        #[serde(flatten)]
        rest: Seek,
    }

    let Sent { house, rest: mut seek } = Sent::deserialize(deserializer)?;
    seek.store_house(house);
    Ok(seek)
}
