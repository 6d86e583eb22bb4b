//! The real manager and store without sockets, on a clock that moves only when it is told to.
//!
//! The server's simulation drives it, and so do the tests of the client's session.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tempfile::TempDir;
use ttt_protocol::internal::{AnyMessage, RunningClock};

use crate::driver::{self, Engine, List, page_length};
pub use crate::manager::{ConnectionEvent, ConnectionId, Output, Query, Times};
use crate::manager::{HouseMove, Now, Settings};
use crate::store::{Reader, Store};

/// The server's defaults.
pub const TIMES: Times = Times {
    bot_move: Duration::from_secs(10),
    human_move: Duration::from_mins(5),
    grace: Duration::from_secs(30),
    hello: Duration::from_secs(30),
};

/// A server whose database is a real file, in a temporary folder.
pub struct SimulatedServer {
    reader: Reader,
    pub(crate) engine: Engine,
    /// The real time, and how much of it the server was paused for.
    now: Now,
    paused: Duration,
    /// They arrive with the next step.
    pub(crate) house_moves: Vec<HouseMove>,
    folder: TempDir,
    seed: u64,
}

impl SimulatedServer {
    /// The same seed draws the same lots.
    pub fn new(seed: u64) -> Self {
        Self::open(tempfile::tempdir().expect("a temporary folder"), seed, driver::now())
    }

    /// Loses all that is only in memory.
    pub fn restart(self) -> Self {
        self.restart_after(|_| {})
    }

    /// As [`restart`](Self::restart), and `change` is given the database while it is closed.
    pub fn restart_after(self, change: impl FnOnce(&Path)) -> Self {
        let database = self.database();
        drop(self.reader);
        drop(self.engine);
        change(&database);
        Self::open(self.folder, self.seed + 1, self.now)
    }

    /// Where its database is.
    pub fn database(&self) -> PathBuf {
        self.folder.path().join("ttt.db")
    }

    /// The time by which its players are judged.
    pub fn now(&self) -> Instant {
        self.now.instant.checked_sub(self.paused).expect("it was paused only after its start")
    }

    /// The time by which a series lapses. It runs on through a pause.
    pub fn wall_time(&self) -> SystemTime {
        self.now.wall
    }

    /// Lets time pass while it runs. Deadlines are acted on at the next step.
    pub fn pass(&mut self, time: Duration) {
        self.now.instant += time;
        self.now.wall += time;
        self.engine.clock.run_until(self.now.instant);
    }

    /// Lets time pass while it does not run. A step must follow, as it would on waking.
    pub fn pause(&mut self, time: Duration) {
        self.now.instant += time;
        self.now.wall += time;
        if time > RunningClock::LONGEST_GAP {
            self.paused += time.saturating_sub(RunningClock::TICK);
        }
    }

    /// The event of a connection that opens now.
    pub fn opened(&self) -> ConnectionEvent {
        ConnectionEvent::Opened {
            address: IpAddr::from([192, 0, 2, 1]).into(),
            ago: Duration::ZERO,
        }
    }

    /// Handles one batch. The house searches as briefly as it can, and moves in the next.
    pub fn step(
        &mut self,
        events: Vec<(ConnectionId, ConnectionEvent)>,
    ) -> Vec<(ConnectionId, Output)> {
        let mut outputs = Vec::new();
        let stepped = self.engine.step(self.house_moves.drain(..), events, self.now, &mut outputs);
        stepped.expect("the batch is stored");
        for turn in self.engine.manager.take_house_turns() {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed ^ turn.game.0);
            self.house_moves.push(turn.choose(&mut rng, || false));
        }
        outputs
    }

    /// Asks another connection than the writer's, which sees only what is committed.
    pub fn ask(&self, query: &Query) -> AnyMessage {
        List::asked_by(query).read(page_length(query), self.reader.snapshot()).reply_to(query)
    }

    /// What another connection than the writer's sees.
    #[cfg(test)]
    pub(crate) fn committed(&self) -> crate::store::Snapshot<'_> {
        self.reader.snapshot().expect("the database can be read")
    }

    fn open(folder: TempDir, seed: u64, now: Now) -> Self {
        let store = Store::open(&folder.path().join("ttt.db")).expect("a database");
        let reader = Reader::open(store.location().expect("it is a file")).expect("a reader");
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let settings = Settings { times: TIMES, games_per_minute: None };
        let engine = Engine::new(store, settings, rng, now).expect("its games can be read");
        Self { reader, engine, now, paused: Duration::ZERO, house_moves: Vec::new(), folder, seed }
    }
}
