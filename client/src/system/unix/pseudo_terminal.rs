//! A pseudo-terminal for a child's output.
//!
//! C's `printf` holds its lines back from a pipe until a buffer is full, but not from a terminal.

use std::io;
use std::os::fd::OwnedFd;

use rustix::fs::{Mode, OFlags, open};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

/// It is nobody's controlling terminal, so it sends no signals.
pub struct PseudoTerminal {
    pub our_end: OwnedFd,
    pub childs_end: OwnedFd,
}

impl PseudoTerminal {
    pub fn open() -> io::Result<Self> {
        let our_end = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        fcntl_setfd(&our_end, FdFlags::CLOEXEC)?;
        grantpt(&our_end)?;
        unlockpt(&our_end)?;
        let name = ptsname(&our_end, Vec::new())?;
        let childs_end =
            open(name, OFlags::WRONLY | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
        Ok(Self { our_end, childs_end })
    }
}
