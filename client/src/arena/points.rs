//! Points, and the shares by which they are earned. All is in whole numbers, so that it is exact.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};
use serde::{Serialize, Serializer};

/// How often something was done right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub right: usize,
    pub of: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points {
    pub hundredths: u64,
}

impl Share {
    pub fn count(&mut self, is_right: bool) {
        self.of += 1;
        if is_right {
            self.right += 1;
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { right: self.right + other.right, of: self.of + other.of }
    }
}

/// The mean of the shares, each by its weight, times `whole` and rounded down. A share of nothing
/// earns nothing.
pub fn weighted_mean(shares: impl Iterator<Item = (u64, Share)>, whole: u64) -> u64 {
    // The shares are added as fractions. Five of them, with a rubric's most points, fit 128 bits.
    let mut numerator = 0_u128;
    let mut denominator = 1_u128;
    let mut all_weights = 0_u128;
    for (weight, Share { right, of }) in shares {
        let of = of.max(1) as u128;
        numerator = numerator * of + u128::from(weight) * right as u128 * denominator;
        denominator *= of;
        all_weights += u128::from(weight);
    }
    let mean = (u128::from(whole) * numerator).checked_div(all_weights * denominator);
    mean.map_or(0, |mean| mean.try_into().expect("no share is above one"))
}

impl FromStr for Points {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let expected = || format!("`{text}` is no number of points, such as 5 or 2.25");
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        ensure!(fraction.len() <= 2 && !whole.is_empty(), expected());
        let hundredths: u64 = format!("{whole}{fraction:0<2}").parse().with_context(expected)?;
        ensure!(hundredths <= 10_000 * 100, "a criterion has at most 10000 points");
        Ok(Self { hundredths })
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{}.{:02}", self.hundredths / 100, self.hundredths % 100);
        // With a precision, as in a column, the zeros stay.
        let is_in_full = f.precision().is_some();
        f.write_str(if is_in_full {
            &text
        } else {
            text.trim_end_matches('0').trim_end_matches('.')
        })
    }
}

/// As a number, and a whole one without `.0`.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number: serde_json::Number = self.to_string().parse().expect("it is a number");
        number.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_read_and_written_in_hundredths() {
        for text in ["0", "5", "100", "2.5", "0.05", "10000"] {
            assert_eq!(serde_json::to_string(&text.parse::<Points>().unwrap()).unwrap(), text);
        }
        for text in ["", "-1", ".5", "1.005", "1e3", "1.-5", "five", "10000.01", "1.2.3"] {
            assert!(text.parse::<Points>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_largest_rubric_is_summed_exactly() {
        let shares = [4520, 2358, 1484, 3191, 2].map(|of| (1_000_000, Share { right: of, of }));
        assert_eq!(weighted_mean(shares.into_iter(), 5_000_000), 5_000_000);
    }
}
