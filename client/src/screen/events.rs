//! Reads what the terminal sends, and tells a paste from typing.

use std::time::Duration;
use std::{io, thread};

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use tokio::sync::mpsc;

/// Not every terminal marks a paste. But nobody types as fast as this.
const PASTE_GAP: Duration = Duration::from_millis(10);

/// A slow connection may bring a square's name at once. Enter is not counted.
const MOST_TYPED_AT_ONCE: usize = 2;

/// This many keys of a paste tell that it is no square, and the rest is dropped.
const MOST_KEPT: usize = 64;

/// On a thread of its own, because crossterm's reading never returns once the terminal has closed.
pub fn read_events() -> mpsc::Receiver<io::Result<Event>> {
    let (sender, events) = mpsc::channel(16);
    thread::spawn(move || {
        while !sender.is_closed() {
            match next_events() {
                Ok(events) => {
                    for event in events {
                        sender.blocking_send(Ok(event)).ok();
                    }
                }
                Err(error) => _ = sender.blocking_send(Err(error)),
            }
        }
    });
    events
}

/// The next event, and those that come in the same rush of text.
fn next_events() -> io::Result<Vec<Event>> {
    let mut keys = Vec::new();
    let mut other = None;
    while other.is_none() && (keys.is_empty() || event::poll(PASTE_GAP)?) {
        let event = event::read()?;
        if character(&event).is_none() {
            other = Some(event);
        } else if keys.len() < MOST_KEPT {
            keys.push(event);
        }
    }

    let text: String = keys.iter().filter_map(character).collect();
    let is_paste = text.chars().filter(|&c| c != '\n').count() > MOST_TYPED_AT_ONCE;
    let mut events = if is_paste { vec![Event::Paste(text)] } else { keys };
    events.extend(other);
    Ok(events)
}

/// The character of a key that may be part of a text.
fn character(event: &Event) -> Option<char> {
    let key = event.as_key_event()?;
    match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Some('\n'),
        (KeyCode::Tab, _) => Some('\t'),
        (KeyCode::Char(c), false) => Some(c),
        _ => None,
    }
}
