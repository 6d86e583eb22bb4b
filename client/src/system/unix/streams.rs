//! Stdout and stderr, written so that a reader who has stopped reading cannot hold up Ctrl-C.

use std::io::{self, Write};
use std::os::fd::BorrowedFd;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::signals::stop_was_requested;

/// A pipe that has any room takes this much at once.
const CHUNK: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

/// How long a reader may take to make room, once the user has asked to stop.
const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 500_000_000 };

static STDOUT: Stream = Stream::new(rustix::stdio::stdout());
static STDERR: Stream = Stream::new(rustix::stdio::stderr());

pub fn write_to_stdout(bytes: &[u8]) -> io::Result<()> {
    (&STDOUT).write_all(bytes)
}

pub fn write_to_stderr(bytes: &[u8]) -> io::Result<()> {
    (&STDERR).write_all(bytes)
}

struct Stream {
    descriptor: BorrowedFd<'static>,
    is_given_up: AtomicBool,
}

impl Stream {
    const fn new(descriptor: BorrowedFd<'static>) -> Self {
        Self { descriptor, is_given_up: AtomicBool::new(false) }
    }

    fn wait_for_room(&self) -> io::Result<()> {
        while !self.is_given_up.load(Ordering::Relaxed) {
            let mut watched = [PollFd::new(&self.descriptor, PollFlags::OUT)];
            if poll(&mut watched, Some(&PATIENCE))? > 0 {
                return Ok(());
            }
            self.is_given_up.store(stop_was_requested(), Ordering::Relaxed);
        }
        Err(io::Error::other("stopped while nothing was reading the output"))
    }
}

impl Write for &Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.wait_for_room()?;
        Ok(rustix::io::write(self.descriptor, &bytes[..bytes.len().min(CHUNK)])?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
