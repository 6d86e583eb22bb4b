//! Names and rooms: which are allowed, and which are the same.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::escape::is_unsafe;
use crate::strategy::any_level::AnyLevel;

/// How many characters the token that claims a name has.
pub const TOKEN_LENGTH: RangeInclusive<usize> = 16..=128;

/// The most code points that a room's name or a tournament's title may have.
const MAX_ROOM_LENGTH: usize = 64;

/// A player's name: trimmed, 1 to 32 code points, and safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(Arc<str>);

/// A name or room in the form in which it is compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NameKey(Arc<str>);

/// Why a name or room is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    /// It is empty or too long.
    #[error("a {0} has 1 to {1} characters; choose one that fits")]
    Length(&'static str, usize),
    /// It holds a character for which [`is_unsafe`] is true.
    #[error("a {0} cannot hold the control character {1:?}; leave it out")]
    Unsafe(&'static str, char),
    /// Only the server gives out such names.
    #[error("names that start with house- or guest- are the server's; choose another")]
    Reserved,
    /// None of its characters shows.
    #[error("a name needs a character that can be seen; choose another")]
    Invisible,
}

impl Name {
    /// The most code points that a name may have.
    pub const MAX_LENGTH: usize = 32;

    /// Reads any name, the server's own too.
    pub fn parse(text: &str) -> Result<Self, BadName> {
        checked(text, "name", Self::MAX_LENGTH).map(|name| Self(name.into()))
    }

    /// Reads a name that a player may have. One that is not stored yet must also pass
    /// [`check_new`](Self::check_new).
    pub fn choose(text: &str) -> Result<Self, BadName> {
        let name = Self::parse(text)?;
        if name.exact_key().is_reserved() { Err(BadName::Reserved) } else { Ok(name) }
    }

    /// Judges the name without what cannot be seen.
    pub fn check_new(&self) -> Result<(), BadName> {
        let key = self.key();
        if key.0.is_empty() {
            Err(BadName::Invisible)
        } else if key.is_reserved() {
            Err(BadName::Reserved)
        } else {
            Ok(())
        }
    }

    /// The name of the server's own bot.
    pub fn house(level: AnyLevel) -> Self {
        Self(format!("house-{level}").into())
    }

    /// The name of a player who gave none.
    pub fn guest(number: u64) -> Self {
        Self(format!("guest-{number}").into())
    }

    /// What all its spellings have in common. Characters that cannot be seen are no part of it.
    pub fn key(&self) -> NameKey {
        if self.0.contains(is_invisible) {
            NameKey(fold(self.0.replace(is_invisible, "").trim()).into())
        } else {
            self.exact_key()
        }
    }

    /// The key with the characters that cannot be seen. A name from a database of format 1 is still
    /// stored under it if its [`key`](Self::key) is not allowed, or is another name's.
    pub fn exact_key(&self) -> NameKey {
        let folded = fold(&self.0);
        // Most names are their own key, and can share its memory.
        NameKey(if *folded == *self.0 { self.0.clone() } else { folded.into() })
    }

    /// The name as it is spelled.
    pub fn text(&self) -> &Arc<str> {
        &self.0
    }
}

impl NameKey {
    /// A key that has been made before, and stored.
    pub fn stored(text: &str) -> Self {
        Self(text.into())
    }

    /// The folded text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn is_reserved(&self) -> bool {
        ["house-", "guest-"].iter().any(|prefix| self.0.starts_with(prefix))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Reads a room's name. An empty room is no room.
pub fn room_key(text: &str) -> Result<Option<NameKey>, BadName> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    checked(text, "room", MAX_ROOM_LENGTH).map(|room| Some(NameKey(fold(room).into())))
}

/// Reads a tournament's title, which may be empty.
pub fn title(text: &str) -> Result<&str, BadName> {
    if text.trim().is_empty() { Ok("") } else { checked(text, "title", MAX_ROOM_LENGTH) }
}

fn checked<'a>(text: &'a str, what: &'static str, longest: usize) -> Result<&'a str, BadName> {
    let text = text.trim();
    if let Some(found) = text.chars().find(|&c| is_unsafe(c)) {
        return Err(BadName::Unsafe(what, found));
    }
    let fits = (1..=longest).contains(&text.chars().count());
    if fits { Ok(text) } else { Err(BadName::Length(what, longest)) }
}

/// The same text for all spellings that differ only in case or in Unicode form.
fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfkc().collect::<String>().to_lowercase()
}

/// Unicode's default-ignorable code points, and the few others that fonts draw as nothing.
fn is_invisible(c: char) -> bool {
    let is_ignorable = matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}'
        | '\u{fff0}'..='\u{fff8}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
        | '\u{e0000}'..='\u{e0fff}');
    is_ignorable || matches!(c, '\u{2800}' | '\u{fff9}'..='\u{fffc}' | '\u{1d159}')
}
