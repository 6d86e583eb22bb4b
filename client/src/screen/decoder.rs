//! From a terminal's bytes to keys, clicks and pastes.
//!
//! Crossterm's own reader waits for ever for the end of a sequence that it does not know, and then
//! hears no key, not even Ctrl-C. Here, a pause ends whatever has begun.

use std::mem;
use std::time::Duration;
use std::vec::Drain;

use anstyle_parse::{Params, Parser, Perform};
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

/// Not every terminal marks a paste. But nobody types as fast as this.
const TYPING_PAUSE: Duration = Duration::from_millis(10);

/// A paste that is marked may come slowly. After this long its end has been lost.
const PASTE_PAUSE: Duration = Duration::from_millis(500);

/// A slow connection may bring a square's name at once. Enter is not counted.
const MOST_TYPED_AT_ONCE: usize = 2;

/// This many bytes of a paste tell that it is no square, and the rest is dropped.
const LONGEST_TEXT: usize = 64;

const CTRL_C: u8 = 0x03;
const ESCAPE: u8 = 0x1b;

#[derive(Default)]
pub struct Decoder {
    parser: Parser,
    keys: Keys,
    /// The latest byte, unless there has been a pause since.
    last_byte: Option<u8>,
}

#[derive(Default)]
struct Keys {
    mode: Mode,
    /// What has come without a pause, and may be typed or pasted.
    text: String,
    events: Vec<Event>,
}

/// What the next character is part of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Text,
    Paste,
    /// It names a key, as after `ESC O`.
    KeyName,
    /// A mouse report of the oldest kind, which is not read.
    OldMouseReport,
}

impl Decoder {
    pub fn on_bytes(&mut self, bytes: &[u8]) {
        // By itself it was typed, whatever has begun.
        if bytes == [CTRL_C] {
            self.on_pause();
        }
        for &byte in bytes {
            self.parser.advance(&mut self.keys, byte);
        }
        self.last_byte = bytes.last().copied();
    }

    /// For a key or a click that the system has decoded itself.
    pub fn on_event(&mut self, event: Event) {
        self.keys.add_event(event);
    }

    /// After how long a silence [`on_pause`](Self::on_pause) is due.
    pub fn awaited_pause(&self) -> Option<Duration> {
        self.last_byte?;
        Some(if self.keys.mode == Mode::Paste { PASTE_PAUSE } else { TYPING_PAUSE })
    }

    pub fn on_pause(&mut self) {
        self.keys.end_text();
        if self.last_byte.take() == Some(ESCAPE) {
            self.keys.press(KeyCode::Esc);
        }
        self.parser = Parser::default();
    }

    pub fn take_events(&mut self) -> Drain<'_, Event> {
        self.keys.events.drain(..)
    }
}

impl Keys {
    fn add_text(&mut self, c: char) {
        if self.text.len() < LONGEST_TEXT {
            self.text.push(c);
        }
    }

    fn end_text(&mut self) {
        let text = mem::take(&mut self.text);
        let is_marked = mem::take(&mut self.mode) == Mode::Paste;
        if is_marked || text.chars().filter(|&c| c != '\n').count() > MOST_TYPED_AT_ONCE {
            self.events.push(Event::Paste(text));
            return;
        }
        for c in text.chars() {
            let key = if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) };
            self.events.push(Event::Key(key.into()));
        }
    }

    fn press(&mut self, key: impl Into<KeyEvent>) {
        self.add_event(Event::Key(key.into()));
    }

    /// Nothing inside a paste is a key or a click.
    fn add_event(&mut self, event: Event) {
        if self.mode != Mode::Paste {
            self.end_text();
            self.events.push(event);
        }
    }

    fn press_arrow(&mut self, name: char) {
        match name {
            'A' => self.press(KeyCode::Up),
            'B' => self.press(KeyCode::Down),
            'C' => self.press(KeyCode::Right),
            'D' => self.press(KeyCode::Left),
            _ => {}
        }
    }

    /// The terminal counts columns and rows from 1.
    fn on_mouse(&mut self, button: u16, column: u16, row: u16) {
        let kind = match button {
            0 => MouseEventKind::Down(MouseButton::Left),
            35 => MouseEventKind::Moved,
            _ => return,
        };
        let (column, row) = (column.saturating_sub(1), row.saturating_sub(1));
        self.add_event(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
    }
}

/// Whatever is not named here is dropped, such as a terminal's reports and keys with Alt.
impl Perform for Keys {
    fn print(&mut self, c: char) {
        match (self.mode, c) {
            (Mode::KeyName, _) => {
                self.mode = Mode::Text;
                self.press_arrow(c);
            }
            (Mode::OldMouseReport, _) => {}
            (Mode::Text | Mode::Paste, '\x7f') => self.press(KeyCode::Backspace),
            (Mode::Text | Mode::Paste, _) => self.add_text(c),
        }
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            // Some terminals send a line feed for Enter, and Ctrl-H for Backspace.
            b'\r' | b'\n' => self.add_text('\n'),
            b'\x08' => self.press(KeyCode::Backspace),
            CTRL_C => self.press(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, prefix: &[u8], _is_too_long: bool, action: u8) {
        let numbers: Vec<u16> = params.iter().flatten().copied().collect();
        match (prefix, &numbers[..], action) {
            (b"", [200], b'~') => {
                self.end_text();
                self.mode = Mode::Paste;
            }
            (b"", [201], b'~') => self.end_text(),
            _ if self.mode == Mode::Paste => {}
            (b"", [3], b'~') => self.press(KeyCode::Delete),
            (b"<", &[button, column, row], b'M') => self.on_mouse(button, column, row),
            (b"", [0], b'M') => self.mode = Mode::OldMouseReport,
            (b"", _, _) => self.press_arrow(action.into()),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, _prefix: &[u8], _is_too_long: bool, byte: u8) {
        if byte == b'O' && self.mode == Mode::Text {
            self.mode = Mode::KeyName;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;

    use super::*;

    /// The events of `rushes`, each of which a pause follows.
    fn events(rushes: &[&[u8]]) -> Vec<Event> {
        let mut decoder = Decoder::default();
        for rush in rushes {
            decoder.on_bytes(rush);
            decoder.on_pause();
        }
        decoder.take_events().collect()
    }

    fn key(code: KeyCode) -> Event {
        Event::Key(code.into())
    }

    #[test]
    fn keys_are_read_in_each_of_their_spellings() {
        use KeyCode::{Backspace, Char, Delete, Enter, Esc, Left, Up};
        let typed =
            [Char('b'), Char('é'), Enter, Enter, Up, Up, Left, Backspace, Backspace, Delete, Esc];
        let bytes = "bé\r\n\x1b[A\x1bOA\x1b[1;5D\x7f\x08\x1b[3~\x1b";
        assert_eq!(events(&[bytes.as_bytes()]), typed.map(key));
    }

    #[test]
    fn reports_and_keys_with_alt_are_dropped() {
        for bytes in [
            "\x1b[?997;1n",
            "\x1b[?2026;2$y",
            "\x1b]11;rgb:0/0/0\x07",
            "\x1b[I",
            "\x1bg",
            "\x1b[M gy",
        ] {
            assert_eq!(events(&[bytes.as_bytes()]), [], "{bytes:?}");
        }
    }

    #[test]
    fn nothing_in_a_paste_is_a_key() {
        let paste = |text: &str| [Event::Paste(text.into())];
        assert_eq!(events(&[b"\x1b[200~g\x03\x1b[Ay\r\x1b[201~"]), paste("gy\n"));
        assert_eq!(events(&[b"gym"]), paste("gym"));
        assert_eq!(events(&[&[b'x'; 9000]]), paste(&"x".repeat(LONGEST_TEXT)));
    }

    #[test]
    fn after_any_bytes_ctrl_c_is_heard_and_after_a_pause_so_is_any_key() {
        let pieces: Vec<&[u8]> = b"\x1b \x1b[ \x1b] \x1bP \x1bO 200~ M < ? 9 ; $ y \xe2 \xff"
            .split(|&byte| byte == b' ')
            .collect();
        let interrupt = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..5000 {
            let junk = [(); 5].map(|()| *pieces.choose(&mut rng).unwrap()).concat();
            assert_eq!(events(&[&junk, b"b"]).last(), Some(&key(KeyCode::Char('b'))), "{junk:?}");

            let mut decoder = Decoder::default();
            decoder.on_bytes(&junk);
            decoder.on_bytes(&[CTRL_C]);
            assert_eq!(decoder.take_events().next_back().as_ref(), Some(&interrupt), "{junk:?}");
        }
    }
}
