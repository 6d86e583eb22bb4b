//! The one task that steps the manager, commits, and fills the outboxes.
//!
//! ```text
//! connections ─▶ take all that waits ▶ step the manager ▶ one commit ▶ outboxes ─▶ connections
//! ```

mod engine;
mod handle;
mod librarian;
mod outbox;

use std::future::pending;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use rustc_hash::FxHashMap;
use tokio::sync::mpsc;
use tokio::time::sleep_until;
use tokio_util::sync::CancellationToken;
use ttt_protocol::internal::encode;
use ttt_protocol::wire::ServerMessage;

pub use self::engine::Engine;
pub use self::handle::Handle;
use self::handle::{Enclosure, Letter, Pause, shutting_down};
use self::librarian::Librarian;
pub use self::outbox::Outbox;
use crate::manager::{ConnId, Now, Output};
use crate::metrics::Metrics;
use crate::store::{self, Reader};

/// The most events that wait, and that one commit covers.
const BATCH: usize = 1024;

pub struct Driver {
    engine: Engine,
    letters: mpsc::Receiver<Letter>,
    outboxes: FxHashMap<ConnId, Outbox>,
    librarian: Option<Librarian>,
    metrics: Arc<Metrics>,
    // The rest are empty between batches, and kept for their memory.
    pauses: FxHashMap<ConnId, Pause>,
    outputs: Vec<(ConnId, Output)>,
    line: Vec<u8>,
}

pub fn now() -> Now {
    Now { instant: Instant::now(), wall: SystemTime::now() }
}

impl Driver {
    pub fn new(
        engine: Engine,
        reader: Option<Reader>,
        metrics: Arc<Metrics>,
    ) -> io::Result<(Self, Handle)> {
        let (sender, letters) = mpsc::channel(BATCH);
        let driver = Self {
            engine,
            letters,
            outboxes: FxHashMap::default(),
            librarian: reader.map(Librarian::start).transpose()?,
            metrics,
            pauses: FxHashMap::default(),
            outputs: Vec::new(),
            line: Vec::new(),
        };
        Ok((driver, Handle(sender)))
    }

    /// Runs until `stop`, or until the store fails. Running games stay in the store as they stand.
    ///
    /// Spawn this: as a task it runs after all the connections that are ready, so batches fill.
    pub async fn run(mut self, stop: CancellationToken) -> Result<(), store::Error> {
        let result = stop.run_until_cancelled(self.serve()).await;

        self.letters.close();
        while let Ok(letter) = self.letters.try_recv() {
            if let Enclosure::Outbox(outbox) = letter.enclosure {
                self.outboxes.insert(letter.conn, outbox);
            }
        }
        self.outboxes.values().for_each(|outbox| outbox.close_with(shutting_down()));
        if let Some(librarian) = self.librarian {
            librarian.stop();
        }
        result.unwrap_or(Ok(()))
    }

    async fn serve(&mut self) -> Result<(), store::Error> {
        let mut batch = Vec::new();
        let mut timer = pin!(sleep_until(Instant::now().into()));
        loop {
            self.step(&mut batch)?;
            // A timer that rings early costs one empty step; moving it would cost every step.
            let deadline = self.engine.manager.next_deadline().map(Into::into);
            if let Some(deadline) = deadline
                && (timer.is_elapsed() || deadline < timer.deadline())
            {
                timer.as_mut().reset(deadline);
            }
            tokio::select! {
                biased;
                1.. = self.letters.recv_many(&mut batch, BATCH) => {}
                () = &mut timer, if deadline.is_some() => {}
                else => return pending().await,
            }
        }
    }

    fn step(&mut self, batch: &mut Vec<Letter>) -> Result<(), store::Error> {
        let events = batch.drain(..).map(|Letter { conn, event, enclosure }| {
            match enclosure {
                Enclosure::Nothing => {}
                Enclosure::Outbox(outbox) => drop(self.outboxes.insert(conn, outbox)),
                Enclosure::Pause(pause) => drop(self.pauses.insert(conn, pause)),
            }
            (conn, event)
        });
        self.engine.step(events, now(), &mut self.outputs)?;
        self.metrics.observe(&self.engine.manager.census(), &self.engine.changes);

        let mut outputs = std::mem::take(&mut self.outputs);
        outputs.drain(..).for_each(|(conn, output)| self.deliver(conn, output));
        self.outputs = outputs;
        // These queries were refused, and that was their answer.
        self.pauses.clear();
        Ok(())
    }

    fn deliver(&mut self, conn: ConnId, output: Output) {
        let Some(outbox) = self.outboxes.get(&conn) else { return };
        let message = match (output, &self.librarian) {
            (Output::Send(message), _) => message,
            (Output::Query(query), None) => self.engine.store.answer(&query),
            (Output::Query(query), Some(librarian)) => {
                return librarian.ask(query, outbox.clone(), self.pauses.remove(&conn));
            }
            (Output::Close, _) => {
                outbox.close();
                return drop(self.outboxes.remove(&conn));
            }
        };
        if let ServerMessage::Error(problem) = &message {
            // Only the code: the sentence may quote the client, and so a misplaced token.
            tracing::debug!(conn = conn.0, code = %problem.code, "refused a message");
            self.metrics.count_error(problem.code);
        }
        self.line.clear();
        encode(&message, &mut self.line);
        outbox.push(&self.line);
    }
}
