//! How the name of a square is read, on a board of either size.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::Deserializer;
use serde::de::{self, Visitor};

use super::variant::Variant;
use crate::escape::excerpt;

/// What was given for a square names none.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{shown} is not a square; use {remedy}")]
pub struct NotASquare {
    shown: Box<str>,
    remedy: &'static str,
}

impl NotASquare {
    pub(crate) fn bad_name(variant: Variant, given: impl fmt::Display) -> Self {
        let remedy = match variant {
            Variant::Classic => "a column A to C and a row 1 to 3, such as B2",
            Variant::Ultimate => "a column A to I and a row 1 to 9, such as E5",
        };
        Self::new(given, remedy)
    }

    #[cfg(feature = "internal")]
    pub(crate) fn bad_pair(variant: Variant, given: impl fmt::Display) -> Self {
        let remedy = match variant {
            Variant::Classic => "a row and a column from 0 to 2, such as [1,1]",
            Variant::Ultimate => "a row and a column from 0 to 8, such as [4,4]",
        };
        Self::new(given, remedy)
    }

    /// Quotes the start of `given`, less any character that could steer a terminal.
    fn new(given: impl fmt::Display, remedy: &'static str) -> Self {
        Self { shown: excerpt(&given.to_string(), 40).into(), remedy }
    }
}

/// The place, in reading order, of the square that `text` names.
pub(super) fn read(variant: Variant, text: &str) -> Result<u8, NotASquare> {
    let size = variant.size();
    let found = col_and_number(text).filter(|&(col, number)| col < size && number <= size);
    let (col, number) =
        found.ok_or_else(|| NotASquare::bad_name(variant, format_args!("{text:?}")))?;
    Ok((size - number) * size + col)
}

/// The column from 0, and the row's number from 1 at the bottom.
fn col_and_number(text: &str) -> Option<(u8, u8)> {
    let mut signs = text.chars().map(plain_form).filter(|&c| c != ',' && !c.is_whitespace());
    match (signs.next(), signs.next(), signs.next()) {
        (Some(letter @ 'a'..='z'), Some(digit @ '1'..='9'), None)
        | (Some(digit @ '1'..='9'), Some(letter @ 'a'..='z'), None) => {
            Some((letter as u8 - b'a', digit as u8 - b'0'))
        }
        _ => None,
    }
}

/// Lower case, and ASCII for the full-width forms that East Asian keyboards type.
fn plain_form(c: char) -> char {
    let narrow = match c {
        '！'..='～' => char::from_u32(c as u32 - ('！' as u32 - '!' as u32)).unwrap_or(c),
        _ => c,
    };
    narrow.to_ascii_lowercase()
}

/// Reads a square from its name, without making a `String` of that.
pub(super) fn deserialize<'de, S, D>(deserializer: D) -> Result<S, D::Error>
where
    S: FromStr<Err = NotASquare>,
    D: Deserializer<'de>,
{
    deserializer.deserialize_str(NameVisitor(PhantomData))
}

struct NameVisitor<S>(PhantomData<S>);

impl<S: FromStr<Err = NotASquare>> Visitor<'_> for NameVisitor<S> {
    type Value = S;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a square such as \"B2\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<S, E> {
        text.parse().map_err(E::custom)
    }
}
