//! One batch, from events to outputs that are safe to act on.

use rand::rngs::Xoshiro256PlusPlus;

use crate::manager::{Changes, ConnectionEvent, ConnectionId, Manager, Now, Output, Times};
use crate::store::{self, Store};

/// The manager and its store. It is synchronous, so the simulation drives the very same code.
pub struct Engine {
    pub manager: Manager,
    pub store: Store,
    /// What the latest batch stored.
    pub changes: Changes,
}

impl Engine {
    /// Takes up the games that were running. Those that cannot go on end in the first batch.
    pub fn new(
        store: Store,
        times: Times,
        rng: Xoshiro256PlusPlus,
        now: Now,
    ) -> Result<Self, store::Error> {
        let manager = Manager::new(times, store.load()?, rng, now);
        Ok(Self { manager, store, changes: Changes::default() })
    }

    /// Handles `events` and passed deadlines, commits once, and only then yields what to say.
    pub fn step(
        &mut self,
        events: impl IntoIterator<Item = (ConnectionId, ConnectionEvent)>,
        now: Now,
        outputs: &mut Vec<(ConnectionId, Output)>,
    ) -> Result<(), store::Error> {
        // Events come first: a move that waited here for its turn was not late.
        for (connection, event) in events {
            self.manager.handle(connection, event, &self.store, now);
        }
        self.manager.expire(now);
        self.manager.take_changes(&mut self.changes);
        self.store.commit(&self.changes)?;
        self.manager.take_outputs(outputs);
        Ok(())
    }
}
