//! The user's wish to stop: Ctrl-C, SIGTERM, or a terminal that has closed.

use std::io::{self, IsTerminal};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use tokio::signal::unix::{Signal, SignalKind, signal};

static STOP_WAS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From its making on, those signals no longer end the process.
pub struct Listener {
    interrupt: Signal,
    terminate: Signal,
    /// `None` under `nohup`, which listening would undo.
    hangup: Option<Signal>,
}

impl Listener {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            interrupt: listen_for(SignalKind::interrupt())?,
            terminate: listen_for(SignalKind::terminate())?,
            hangup: (!is_under_nohup()).then(|| listen_for(SignalKind::hangup())).transpose()?,
        })
    }

    /// Waits for the next signal. None is missed between calls.
    pub async fn next(&mut self) {
        tokio::select! {
            _ = self.interrupt.recv() => {}
            _ = self.terminate.recv() => {}
            Some(()) = async { self.hangup.as_mut()?.recv().await } => {}
        }
    }
}

/// Whether such a signal has come. This is for code that blocks, and so cannot await one.
pub(super) fn stop_was_requested() -> bool {
    STOP_WAS_REQUESTED.load(Ordering::Relaxed)
}

fn listen_for(kind: SignalKind) -> io::Result<Signal> {
    let listener = signal(kind)?;
    signal_hook::flag::register(kind.as_raw_value(), STOP_WAS_REQUESTED.clone())?;
    Ok(listener)
}

/// Safe Rust cannot ask whether a signal is ignored. But a child inherits that, and survives it.
fn is_under_nohup() -> bool {
    let child_survives = || {
        let status = Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
        status.is_ok_and(|status| status.success())
    };
    // `nohup` never leaves stderr on a terminal.
    !io::stderr().is_terminal() && child_survives()
}
