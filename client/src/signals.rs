//! The user's wish to stop, such as Ctrl-C.

use std::io;

use crate::system::signals::Listener;

/// From its making on, such a signal no longer ends the process, so that a command can tidy up.
pub struct StopSignals(Listener);

impl StopSignals {
    pub fn listen() -> io::Result<Self> {
        Listener::new().map(Self)
    }

    /// The result of `work`, or `None` if a signal came first. No signal is lost between calls.
    pub async fn unless_requested<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            () = self.0.next() => None,
            result = work => Some(result),
        }
    }
}
