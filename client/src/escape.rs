//! Makes a stranger's text safe for a terminal.

use serde::Serialize;
use ttt_protocol::internal::{excerpt, is_unsafe};

/// A stranger's text on one line, with whatever could steer a terminal written as an escape.
pub fn escape(text: &str) -> String {
    excerpt(text, usize::MAX)
}

/// As [`escape`], but it keeps line breaks and tabs.
pub fn escape_lines(text: &str) -> String {
    let mut shown = String::new();
    for c in text.replace("\r\n", "\n").chars() {
        if is_unsafe(c) && !matches!(c, '\n' | '\t') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// One line of JSON that can be shown on a terminal. It reads back as the same value.
pub fn to_safe_json(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(escape_json(&serde_json::to_string(value)?))
}

/// As [`to_safe_json`], for a line that is JSON already.
pub fn escape_json(json: &str) -> String {
    let mut shown = String::new();
    for c in json.chars() {
        // These can stand only between values.
        if matches!(c, '\t' | '\r') {
            shown.push(' ');
        } else if is_unsafe(c) {
            shown.extend(format!("\\u{:04x}", u32::from(c)).chars());
        } else {
            shown.push(c);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strangers_text_cannot_steer_the_terminal() {
        assert_eq!(escape("a\x1b[2J\n\u{202e}é"), r"a\u{1b}[2J\n\u{202e}é");
        assert_eq!(escape_lines("a\r\n\tb\r\x07"), "a\n\tb\\r\\u{7}");
        assert_eq!(to_safe_json(&"\x7f\u{9b}\u{202e}é").unwrap(), r#""\u007f\u009b\u202eé""#);
        assert_eq!(escape_json("[1,\r\"\u{9b}\"]"), r#"[1, "\u009b"]"#);
    }
}
