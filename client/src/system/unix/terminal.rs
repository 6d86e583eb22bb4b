//! The user's terminal, as far as the full screen cannot leave it to crossterm.

use std::io;
use std::time::Duration;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::execute;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::stdio::stdin;
use tokio::signal::unix::{Signal, SignalKind, signal};

use crate::system::{TerminalChange, TerminalInput};

/// Its columns and rows, as it reports them.
pub fn size() -> io::Result<(u16, u16)> {
    crossterm::terminal::window_size().map(|size| (size.columns, size.rows))
}

/// Tells the terminal whether to mark where a paste begins and ends.
pub fn mark_pastes(wanted: bool) -> io::Result<()> {
    if wanted {
        execute!(io::stdout(), EnableBracketedPaste)
    } else {
        execute!(io::stdout(), DisableBracketedPaste)
    }
}

/// Waits for input, but no longer than `pause`. It fails once the terminal has closed.
pub fn read(pause: Option<Duration>) -> io::Result<TerminalInput> {
    let pause = pause.and_then(|pause| Timespec::try_from(pause).ok());
    let mut watched = [PollFd::from_borrowed_fd(stdin(), PollFlags::IN)];
    if retry_on_intr(|| poll(&mut watched, pause.as_ref()))? == 0 {
        return Ok(TerminalInput::Pause);
    }
    let mut bytes = [0; 1024];
    match retry_on_intr(|| rustix::io::read(stdin(), &mut bytes))? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        count => Ok(TerminalInput::Bytes(bytes[..count].to_vec())),
    }
}

pub struct Changes {
    resized: Signal,
    continued: Signal,
}

impl Changes {
    pub fn listen() -> io::Result<Self> {
        Ok(Self {
            resized: signal(SignalKind::window_change())?,
            continued: signal(SignalKind::from_raw(signal_hook::consts::SIGCONT))?,
        })
    }

    /// None is missed between calls.
    pub async fn next(&mut self) -> TerminalChange {
        tokio::select! {
            _ = self.resized.recv() => TerminalChange::Resized,
            _ = self.continued.recv() => TerminalChange::Continued,
        }
    }
}
