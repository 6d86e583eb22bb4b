//! An engine on a real file, whose clock moves only when it is told to.

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::Value;
use tempfile::TempDir;
use ttt_protocol::wire::ServerMessage;

use crate::driver::{self, Engine};
use crate::manager::{ConnectionId, Event, Now, Output, Query, Times};
use crate::store::{Reader, Store};

pub const TIMES: Times = Times {
    bot_move: Duration::from_secs(10),
    human_move: Duration::from_mins(5),
    grace: Duration::from_secs(30),
    hello: Duration::from_secs(30),
};

pub struct Rig {
    pub engine: Engine,
    pub now: Now,
    reader: Reader,
    folder: TempDir,
    seed: u64,
}

impl Rig {
    pub fn new(seed: u64) -> Self {
        Self::open(tempfile::tempdir().unwrap(), seed, driver::now())
    }

    /// Loses all that is only in memory.
    pub fn restart(self) -> Self {
        let Self { engine, reader, folder, seed, now } = self;
        drop((reader, engine));
        Self::open(folder, seed + 1, now)
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("ttt.db")
    }

    pub fn pass(&mut self, time: Duration) {
        self.now = Now { instant: self.now.instant + time, wall: self.now.wall + time };
    }

    pub fn opened(&self) -> Event {
        Event::Opened { address: Ipv4Addr::LOCALHOST.into(), at: self.now.instant }
    }

    pub fn step(&mut self, events: Vec<(ConnectionId, Event)>) -> Vec<(ConnectionId, Output)> {
        let mut outputs = Vec::new();
        self.engine.step(events, self.now, &mut outputs).unwrap();
        outputs
    }

    /// Asks another connection than the writer's, which sees only what is committed.
    pub fn ask(&self, query: &Query) -> ServerMessage {
        driver::answer_query(query, self.reader.snapshot())
    }

    fn open(folder: TempDir, seed: u64, now: Now) -> Self {
        let (store, reader) = Store::open(&folder.path().join("ttt.db")).unwrap();
        let engine =
            Engine::new(store, TIMES, Xoshiro256PlusPlus::seed_from_u64(seed), now).unwrap();
        Self { engine, now, reader: reader.unwrap(), folder, seed }
    }
}

pub fn said(message: &Value) -> Event {
    Event::parse(message.to_string().as_bytes())
}
