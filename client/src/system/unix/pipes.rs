//! The pipes to and from a child process.

use std::io;
use std::os::fd::OwnedFd;
use std::process::Stdio;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tokio::io::AsyncWriteExt;
use tokio::process::{ChildStdin, ChildStdout};

use super::pseudo_terminal::PseudoTerminal;
use crate::system::StdoutKind;

/// Whether a child can be given a terminal to print to.
pub const HAS_TERMINALS: bool = true;

/// Our end of a child's stdin.
pub struct Input(ChildStdin);

/// Our end of a child's stdout or stderr.
pub type Output = ChildStdout;

/// Returns our end, and the child's.
pub fn input() -> io::Result<(Input, Stdio)> {
    let (childs_end, our_end) = io::pipe()?;
    Ok((Input(ChildStdin::from_std(OwnedFd::from(our_end).into())?), childs_end.into()))
}

/// Returns our end, and the child's.
pub fn output(kind: StdoutKind) -> io::Result<(Output, Stdio)> {
    // Where the system has no terminal to give, a pipe still serves a program that flushes.
    if let StdoutKind::Terminal = kind
        && let Ok(PseudoTerminal { our_end, childs_end }) = PseudoTerminal::open()
    {
        return Ok((Output::from_std(our_end.into())?, childs_end.into()));
    }
    let (our_end, childs_end) = io::pipe()?;
    Ok((Output::from_std(OwnedFd::from(our_end).into())?, childs_end.into()))
}

impl Input {
    pub async fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes).await
    }

    /// Whether the child has yet to read some of what was written.
    pub fn has_unread_bytes(&self) -> bool {
        if cfg!(target_os = "macos") {
            // There `FIONREAD` counts only at the end that reads, and the count is gone with that
            // end. In doubt a child that has ended has not read, which costs it nothing.
            rustix::fs::fstat(&self.0).is_ok_and(|pipe| pipe.st_size > 0) || self.has_no_reader()
        } else {
            rustix::io::ioctl_fionread(&self.0).is_ok_and(|bytes| bytes > 0)
        }
    }

    fn has_no_reader(&self) -> bool {
        let mut watched = [PollFd::new(&self.0, PollFlags::OUT)];
        poll(&mut watched, Some(&Timespec::default())).is_ok()
            && watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR)
    }
}

/// Reads what the child has written by now, and waits for no more. Returns 0 if there is nothing.
#[expect(clippy::unused_async, reason = "on Windows it yields")]
pub async fn read_now(pipe: &Output, buffer: &mut [u8]) -> usize {
    // Tokio would go by what it last heard, so this asks the system.
    rustix::io::read(pipe, buffer).unwrap_or(0)
}
