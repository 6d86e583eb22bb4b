//! One batch, from events to outputs that are safe to act on.

use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use ttt_protocol::internal::RunningClock;

use crate::manager::{
    Changes, ConnectionEvent, ConnectionId, HouseMove, Manager, Now, Output, Settings,
};
use crate::store::{Failure, Store};

/// The manager and its store. It is synchronous, so the simulation drives the very same code.
pub struct Engine {
    pub manager: Manager,
    pub store: Store,
    /// Turns the real time into the manager's.
    pub clock: RunningClock,
    /// What the latest batch stored.
    pub changes: Changes,
}

impl Engine {
    /// Takes up the games that were running. Those that cannot go on end in the first batch.
    pub fn new(
        store: Store,
        settings: Settings,
        rng: Xoshiro256PlusPlus,
        now: Now,
    ) -> Result<Self, Failure> {
        let manager = Manager::new(settings, store.load(now.wall)?, rng, now);
        let clock = RunningClock::new(now.instant);
        Ok(Self { manager, store, clock, changes: Changes::default() })
    }

    /// Handles `house_moves`, `events` and passed deadlines, commits once, and only then yields what
    /// to say.
    pub fn step(
        &mut self,
        house_moves: impl IntoIterator<Item = HouseMove>,
        events: impl IntoIterator<Item = (ConnectionId, ConnectionEvent)>,
        real_now: Now,
        outputs: &mut Vec<(ConnectionId, Output)>,
    ) -> Result<(), Failure> {
        // An idle server has not been asked to step, so its silence is no pause.
        if self.manager.next_deadline().is_none() {
            self.clock.run_until(real_now.instant);
        }
        let now = Now { instant: self.clock.read(real_now.instant), ..real_now };

        // Events come first: a move that waited here for its turn was not late.
        for found in house_moves {
            self.manager.handle_house_move(found, now);
        }
        for (connection, event) in events {
            self.manager.handle(connection, event, &self.store, now);
        }
        self.manager.expire(now);
        self.manager.take_changes(&mut self.changes);
        self.store.commit(&self.changes)?;
        self.manager.take_outputs(outputs);
        Ok(())
    }

    /// The real time at which it must step again, even without an event.
    pub fn next_step(&self) -> Option<Instant> {
        self.manager.next_deadline().map(|deadline| self.clock.next_reading(deadline))
    }
}
