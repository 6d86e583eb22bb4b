//! Reads what the terminal sends.

use std::{io, thread};

use crossterm::event::Event;
use tokio::sync::mpsc;

use super::decoder::Decoder;
use crate::system::{TerminalInput, terminal};

/// The channel closes with the terminal.
pub fn read_events() -> mpsc::Receiver<Event> {
    let (sender, events) = mpsc::channel(16);
    // A thread of its own, because tokio would wait at exit for a read that never ends.
    thread::spawn(move || {
        let mut decoder = Decoder::default();
        while read_into(&mut decoder).is_ok() {
            if decoder.take_events().any(|event| sender.blocking_send(event).is_err()) {
                break;
            }
        }
    });
    events
}

/// Tells `decoder` of the next input, or of the pause that it waits for.
fn read_into(decoder: &mut Decoder) -> io::Result<()> {
    match terminal::read(decoder.awaited_pause())? {
        TerminalInput::Bytes(bytes) => decoder.on_bytes(&bytes),
        TerminalInput::Event(event) => decoder.on_event(event),
        TerminalInput::Pause => decoder.on_pause(),
    }
    Ok(())
}
