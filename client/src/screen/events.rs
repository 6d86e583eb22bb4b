//! Reads what the terminal sends.

use std::{io, thread};

use crossterm::event::Event;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::stdio::stdin;
use tokio::sync::mpsc;

use super::decoder::Decoder;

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

/// Tells `decoder` of the next bytes, or of the pause that it waits for.
fn read_into(decoder: &mut Decoder) -> io::Result<()> {
    let pause = decoder.awaited_pause().and_then(|pause| Timespec::try_from(pause).ok());
    let mut watched = [PollFd::from_borrowed_fd(stdin(), PollFlags::IN)];
    if retry_on_intr(|| poll(&mut watched, pause.as_ref()))? == 0 {
        decoder.on_pause();
        return Ok(());
    }
    let mut bytes = [0; 1024];
    match retry_on_intr(|| rustix::io::read(stdin(), &mut bytes))? {
        0 => return Err(io::ErrorKind::UnexpectedEof.into()),
        count => decoder.on_bytes(&bytes[..count]),
    }
    Ok(())
}
