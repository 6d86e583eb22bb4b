//! Deadlines in order, so that the next one is found without a scan.

use std::collections::BTreeSet;
use std::time::Instant;

/// Each deadline is for a `Key`, such as a game or a connection.
pub(super) struct Deadlines<Key>(BTreeSet<(Instant, Key)>);

impl<Key> Default for Deadlines<Key> {
    fn default() -> Self {
        Self(BTreeSet::new())
    }
}

impl<Key: Ord> Deadlines<Key> {
    pub fn insert(&mut self, at: Instant, key: Key) {
        self.0.insert((at, key));
    }

    /// A deadline that has been popped is gone already.
    pub fn remove(&mut self, at: Instant, key: Key) {
        self.0.remove(&(at, key));
    }

    pub fn next(&self) -> Option<Instant> {
        self.0.first().map(|&(at, _)| at)
    }

    /// Takes out the earliest deadline, if it has passed.
    pub fn pop_due(&mut self, now: Instant) -> Option<Key> {
        if self.next()? > now {
            return None;
        }
        self.0.pop_first().map(|(_, key)| key)
    }
}
