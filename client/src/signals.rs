//! The user's wish to stop: Ctrl-C, SIGTERM, or a terminal that has closed.

use std::io::{self, IsTerminal};

use tokio::signal::unix::{Signal, SignalKind, signal};

/// From its making on, those signals no longer end the process, so that a command can tidy up.
pub struct StopSignals {
    interrupt: Signal,
    terminate: Signal,
    /// Only on a terminal: listening would undo `nohup`.
    hangup: Option<Signal>,
}

impl StopSignals {
    pub fn listen() -> io::Result<Self> {
        Ok(Self {
            interrupt: signal(SignalKind::interrupt())?,
            terminate: signal(SignalKind::terminate())?,
            hangup: io::stderr().is_terminal().then(|| signal(SignalKind::hangup())).transpose()?,
        })
    }

    /// Waits for the next signal. None is missed between calls.
    pub async fn requested(&mut self) {
        tokio::select! {
            _ = self.interrupt.recv() => {}
            _ = self.terminate.recv() => {}
            Some(()) = async { self.hangup.as_mut()?.recv().await } => {}
        }
    }

    /// The result of `work`, or `None` if a signal came first.
    pub async fn unless_requested<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            () = self.requested() => None,
            result = work => Some(result),
        }
    }
}
