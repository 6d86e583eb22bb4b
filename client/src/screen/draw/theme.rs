//! Colours and small pieces of text. The colours are mid-tones that read on black and on white,
//! and none carries a meaning that shape or words do not.

use ratatui::style::{Color, Style};
use ratatui::text::Span;
use ttt_protocol::Mark;
use unicode_truncate::UnicodeTruncateStr;

use crate::screen::scene::Tone;

pub const PLAIN: Style = Style::new();
pub const FAINT: Style = PLAIN.fg(Color::Indexed(244));
pub const GOOD: Style = PLAIN.fg(Color::Indexed(29));
pub const WARNING: Style = PLAIN.fg(Color::Indexed(166));

pub const fn side(mark: Mark) -> Style {
    PLAIN.fg(Color::Indexed(match mark {
        Mark::X => 167,
        Mark::O => 32,
    }))
}

pub const fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Waiting | Tone::Neutral => PLAIN,
        Tone::Side(mark) => side(mark),
        Tone::Warning => WARNING,
    }
}

/// `text` on a patch of the style's colour.
pub fn chip(text: &str, style: Style) -> Span<'static> {
    Span::styled(format!(" {text} "), style.bold().reversed())
}

/// How many columns `text` takes.
pub fn width(text: &str) -> u16 {
    u16::try_from(Span::raw(text).width()).unwrap_or(u16::MAX)
}

/// `text` in at most `width` columns, ending in `…` if it had to be cut.
pub fn fit(text: &str, width: u16) -> String {
    if self::width(text) <= width {
        return text.to_owned();
    }
    let (start, _) = text.unicode_truncate(width.saturating_sub(1).into());
    format!("{start}…")
}

/// `text` in rows of `width` columns, broken anywhere.
pub fn rows(mut text: &str, width: u16) -> Vec<String> {
    let mut rows = Vec::new();
    loop {
        let (row, _) = text.unicode_truncate(width.into());
        if row.is_empty() {
            return rows;
        }
        rows.push(row.to_owned());
        text = &text[row.len()..];
    }
}
