//! The user's console, which reports keys, clicks and its size as events.

#![expect(clippy::unnecessary_wraps, reason = "these can fail on Unix")]

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use tokio::sync::Notify;

use crate::system::{TerminalChange, TerminalInput};

static RESIZED: Notify = Notify::const_new();

pub fn size() -> io::Result<(u16, u16)> {
    crossterm::terminal::size()
}

/// The console marks no pastes. One is known by how fast its keys come.
pub fn mark_pastes(_wanted: bool) -> io::Result<()> {
    Ok(())
}

pub fn read(pause: Option<Duration>) -> io::Result<TerminalInput> {
    loop {
        if let Some(pause) = pause
            && !event::poll(pause)?
        {
            return Ok(TerminalInput::Pause);
        }
        match event::read()? {
            Event::Resize(..) => RESIZED.notify_one(),
            Event::Key(key) if key.is_release() => {}
            Event::Key(key) => return Ok(key_as_input(key)),
            other => return Ok(TerminalInput::Event(other)),
        }
    }
}

/// Text goes on as bytes, since it may be part of a paste.
fn key_as_input(key: KeyEvent) -> TerminalInput {
    match key.code {
        KeyCode::Char(c) if !key.modifiers.contains(KeyModifiers::CONTROL) => {
            TerminalInput::Bytes(c.to_string().into())
        }
        KeyCode::Enter => TerminalInput::Bytes(b"\r".into()),
        KeyCode::Tab => TerminalInput::Bytes(b"\t".into()),
        _ => TerminalInput::Event(Event::Key(key)),
    }
}

pub struct Changes(&'static Notify);

impl Changes {
    pub fn listen() -> io::Result<Self> {
        Ok(Self(&RESIZED))
    }

    pub async fn next(&mut self) -> TerminalChange {
        self.0.notified().await;
        TerminalChange::Resized
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_goes_on_as_bytes_and_other_keys_as_they_are() {
        let bytes = |code, modifiers| match key_as_input(KeyEvent::new(code, modifiers)) {
            TerminalInput::Bytes(bytes) => Some(bytes),
            _ => None,
        };
        assert_eq!(bytes(KeyCode::Char('Q'), KeyModifiers::SHIFT).unwrap(), b"Q");
        assert_eq!(bytes(KeyCode::Enter, KeyModifiers::NONE).unwrap(), b"\r");
        assert_eq!(bytes(KeyCode::Char('c'), KeyModifiers::CONTROL), None);
        assert_eq!(bytes(KeyCode::Esc, KeyModifiers::NONE), None);
    }
}
