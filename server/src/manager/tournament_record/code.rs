//! The six letters and digits by which a tournament is known.

use std::fmt;
use std::sync::Arc;

use rand::{Rng, RngExt};

/// It has no vowels, so that no code is a word, and none of the pairs that look alike, such as 5
/// and S.
const ALPHABET: &[u8] = b"CDFHJKMNPQRTVWXY34679";

/// In capitals. A server never gives one out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TournamentCode([u8; 6]);

impl TournamentCode {
    pub(in crate::manager) fn random(rng: &mut impl Rng) -> Self {
        Self(std::array::from_fn(|_| ALPHABET[rng.random_range(0..ALPHABET.len())]))
    }

    /// Takes any letter case, and the spaces or dashes that people put into what they hear.
    pub fn parse(text: &str) -> Option<Self> {
        let joined = text.replace(|c: char| c.is_whitespace() || c == '-', "");
        let code: [u8; 6] = joined.to_ascii_uppercase().as_bytes().try_into().ok()?;
        code.iter().all(u8::is_ascii_alphanumeric).then_some(Self(code))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a code is ASCII")
    }
}

impl From<TournamentCode> for Arc<str> {
    fn from(code: TournamentCode) -> Self {
        code.as_str().into()
    }
}

impl fmt::Display for TournamentCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_people_type_it() {
        for text in ["K7QX3M", "k7qx3m", " k7q x3m\n", "K7Q-X3M"] {
            assert_eq!(TournamentCode::parse(text).unwrap().as_str(), "K7QX3M");
        }
        for text in ["", "K7QX3", "K7QX3MM", "K7QX3'", "K7QXé"] {
            assert_eq!(TournamentCode::parse(text), None, "{text}");
        }
    }
}
