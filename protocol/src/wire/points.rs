//! The points of a series or a tournament.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One for a win, and a half for a draw. On the wire it is a number, such as `2` or `2.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Points(#[cfg_attr(test, schemars(with = "f64"))] pub(crate) u32);

impl Points {
    /// Twice the points.
    pub const fn halves(self) -> u32 {
        self.0
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(2) {
            serializer.serialize_u32(self.0 / 2)
        } else {
            serializer.serialize_f64(f64::from(self.0) / 2.0)
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is checked")]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let halves = f64::deserialize(deserializer)? * 2.0;
        if halves.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&halves) {
            Ok(Self(halves as u32))
        } else {
            Err(D::Error::custom("points are a multiple of 0.5, from 0"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_whole_numbers_or_halves() {
        for (halves, text) in [(0, "0"), (1, "0.5"), (4, "2"), (5, "2.5")] {
            assert_eq!(serde_json::to_string(&Points(halves)).unwrap(), text);
            assert_eq!(serde_json::from_str::<Points>(text).unwrap(), Points(halves));
        }
        for text in ["-1", "0.25", "1e300", "\"1\""] {
            assert!(serde_json::from_str::<Points>(text).is_err(), "{text}");
        }
    }
}
