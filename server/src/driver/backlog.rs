//! The output that waits for all connections together.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio_util::sync::CancellationToken;

/// Only a connection whose write has stalled is counted, so the others pay nothing for this. When
/// there is too much, those that have been stalled the longest are given up.
#[derive(Clone)]
pub struct Backlog(Arc<Mutex<Stalls>>);

struct Stalls {
    most_bytes: usize,
    bytes: usize,
    /// By their tickets, and so oldest first.
    open: BTreeMap<u64, OpenStall>,
    last_ticket: u64,
}

struct OpenStall {
    bytes: usize,
    given_up: CancellationToken,
}

/// One stalled write. Its bytes count until this is dropped.
pub(super) struct Stall {
    backlog: Backlog,
    ticket: u64,
}

impl Backlog {
    pub fn new(most_bytes: usize) -> Self {
        let stalls = Stalls { most_bytes, bytes: 0, open: BTreeMap::new(), last_ticket: 0 };
        Self(Arc::new(Mutex::new(stalls)))
    }

    pub(super) fn begin_stall(&self, given_up: CancellationToken) -> Stall {
        let mut stalls = self.lock();
        stalls.last_ticket += 1;
        let ticket = stalls.last_ticket;
        stalls.open.insert(ticket, OpenStall { bytes: 0, given_up });
        Stall { backlog: self.clone(), ticket }
    }

    fn lock(&self) -> MutexGuard<'_, Stalls> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Stall {
    pub fn add(&self, bytes: usize) {
        let mut stalls = self.backlog.lock();
        let Some(own) = stalls.open.get_mut(&self.ticket) else { return };
        own.bytes += bytes;
        stalls.bytes += bytes;
        while stalls.bytes > stalls.most_bytes
            && let Some((_, oldest)) = stalls.open.pop_first()
        {
            stalls.bytes -= oldest.bytes;
            oldest.given_up.cancel();
        }
    }
}

impl Drop for Stall {
    fn drop(&mut self) {
        let mut stalls = self.backlog.lock();
        if let Some(own) = stalls.open.remove(&self.ticket) {
            stalls.bytes -= own.bytes;
        }
    }
}
