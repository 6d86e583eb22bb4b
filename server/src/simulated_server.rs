//! The real manager and store without sockets, on a clock that moves only when it is told to.
//!
//! The server's simulation drives it, and so do the tests of the client's session.

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tempfile::TempDir;
use ttt_protocol::wire::ServerMessage;

use crate::driver::{self, Engine};
use crate::manager::Now;
pub use crate::manager::{ConnectionEvent, ConnectionId, Output, Query, Times};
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
    now: Now,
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
        drop(self.reader);
        drop(self.engine);
        Self::open(self.folder, self.seed + 1, self.now)
    }

    /// Where its database is.
    pub fn database(&self) -> PathBuf {
        self.folder.path().join("ttt.db")
    }

    /// What its clock shows.
    pub fn now(&self) -> Instant {
        self.now.instant
    }

    /// Moves its clock on. Deadlines are acted on at the next step.
    pub fn pass(&mut self, time: Duration) {
        self.now.instant += time;
        self.now.wall += time;
    }

    /// The event of a connection that opens now.
    pub fn opened(&self) -> ConnectionEvent {
        ConnectionEvent::Opened { address: Ipv4Addr::LOCALHOST.into(), at: self.now.instant }
    }

    /// Handles one batch.
    pub fn step(
        &mut self,
        events: Vec<(ConnectionId, ConnectionEvent)>,
    ) -> Vec<(ConnectionId, Output)> {
        let mut outputs = Vec::new();
        self.engine.step(events, self.now, &mut outputs).expect("the batch is stored");
        outputs
    }

    /// Asks another connection than the writer's, which sees only what is committed.
    pub fn ask(&self, query: &Query) -> ServerMessage {
        driver::answer_query(query, self.reader.snapshot())
    }

    fn open(folder: TempDir, seed: u64, now: Now) -> Self {
        let (store, reader) = Store::open(&folder.path().join("ttt.db")).expect("a database");
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let engine = Engine::new(store, TIMES, rng, now).expect("its games can be read");
        Self { reader: reader.expect("a file has a reader"), engine, now, folder, seed }
    }
}
