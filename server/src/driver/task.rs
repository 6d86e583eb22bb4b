//! The one task that steps the engine and fills the outboxes.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Instant, SystemTime};
use std::{iter, mem};

use rustc_hash::FxHashMap;
use tokio::sync::mpsc;
use tokio::task::yield_now;
use tokio::time::sleep_until;
use tokio_util::sync::CancellationToken;
use ttt_protocol::internal::{AnyMessage, encode};
use ttt_protocol::ultimate::Message;
use ttt_protocol::wire::{ServerMessage, Tournament};

use super::engine::Engine;
use super::handle::{Handle, ReadPause, Request, shutting_down};
use super::house_thread::HouseThread;
use super::outbox::Outbox;
use super::query_queue::{QueryJob, QueryQueue};
use super::query_threads::QueryThreads;
use crate::manager::{ConnectionEvent, ConnectionId, Now, Output, Query};
use crate::metrics::Metrics;
use crate::store::Failure;

/// The most events that wait, and that one commit covers.
const BATCH: usize = 1024;

/// With this many events at once the server is busy, and more have probably arrived meanwhile.
const BUSY: usize = 8;

pub struct Driver {
    engine: Engine,
    requests: mpsc::Receiver<Request>,
    /// One for each connection that the manager has not closed.
    outboxes: FxHashMap<ConnectionId, Outbox>,
    /// A database in memory has none, since no second connection can read it.
    query_threads: Option<QueryThreads>,
    house_thread: HouseThread,
    metrics: Arc<Metrics>,
    // The rest matter only within a batch. They are kept, so that their memory is used again.
    events: Vec<(ConnectionId, ConnectionEvent)>,
    read_pauses: FxHashMap<ConnectionId, ReadPause>,
    queries_in_memory: QueryQueue,
    outputs: Vec<(ConnectionId, Output)>,
    line: Vec<u8>,
    tournament_line: TournamentLine,
}

/// The line of the tournament that was sent last. Hundreds of followers may get it, so it is
/// encoded once.
#[derive(Default)]
struct TournamentLine(Option<(Arc<Tournament>, Arc<[u8]>)>);

impl TournamentLine {
    fn of(&mut self, tournament: Arc<Tournament>) -> Arc<[u8]> {
        self.0.take_if(|(last, _)| !Arc::ptr_eq(last, &tournament));
        let (_, line) = self.0.get_or_insert_with(|| {
            let mut line = Vec::new();
            encode(&ServerMessage::Tournament(tournament.clone()), &mut line);
            (tournament, line.into())
        });
        line.clone()
    }
}

pub fn now() -> Now {
    Now { instant: Instant::now(), wall: SystemTime::now() }
}

impl Driver {
    pub fn new(engine: Engine, metrics: Arc<Metrics>) -> Result<(Self, Handle), Failure> {
        let (sender, requests) = mpsc::channel(BATCH);
        let query_threads = engine.store.location().map(|file| QueryThreads::start(file, &metrics));
        let driver = Self {
            engine,
            requests,
            outboxes: FxHashMap::default(),
            query_threads: query_threads.transpose()?,
            house_thread: HouseThread::start(sender.downgrade())?,
            metrics,
            events: Vec::new(),
            read_pauses: FxHashMap::default(),
            queries_in_memory: QueryQueue::default(),
            outputs: Vec::new(),
            line: Vec::new(),
            tournament_line: TournamentLine::default(),
        };
        Ok((driver, Handle(sender)))
    }

    /// Runs until `stop`, or until the store fails. Running games stay in the store as they stand.
    ///
    /// Spawn this: as a task it runs after all the connections that are ready, so batches fill.
    pub async fn run(mut self, stop: CancellationToken) -> Result<(), Failure> {
        let result = stop.run_until_cancelled(self.serve()).await;
        self.shut_down();
        result.unwrap_or(Ok(()))
    }

    async fn serve(&mut self) -> Result<(), Failure> {
        let mut batch = Vec::new();
        let mut timer = pin!(sleep_until(Instant::now().into()));
        loop {
            self.step(&mut batch)?;
            // A timer that rings early costs one empty step; moving it would cost every step.
            let deadline = self.engine.next_step().map(Into::into);
            if let Some(deadline) = deadline
                && (timer.is_elapsed() || deadline < timer.deadline())
            {
                timer.as_mut().reset(deadline);
            }
            tokio::select! {
                biased;
                received = self.requests.recv_many(&mut batch, BATCH) => {
                    // Every handle has been dropped, so the server is stopping.
                    if received == 0 {
                        return Ok(());
                    }
                    // The more events share a commit, the less each costs.
                    if received >= BUSY {
                        self.gather_more(&mut batch).await;
                    }
                }
                () = &mut timer, if deadline.is_some() => {
                    // After a pause the timer rings first, though moves have come in time.
                    self.gather_more(&mut batch).await;
                }
            }
        }
    }

    /// Lets the connections read what has arrived, and adds that to the batch.
    async fn gather_more(&mut self, batch: &mut Vec<Request>) {
        yield_now().await;
        let room = BATCH - batch.len();
        batch.extend(iter::from_fn(|| self.requests.try_recv().ok()).take(room));
    }

    fn step(&mut self, batch: &mut Vec<Request>) -> Result<(), Failure> {
        let mut reports = Vec::new();
        let mut house_moves = Vec::new();
        for request in batch.drain(..) {
            match request {
                Request::Event { connection, event, outbox, read_pause } => {
                    if let Some(outbox) = outbox {
                        self.outboxes.insert(connection, outbox);
                    }
                    if let Some(pause) = read_pause {
                        self.read_pauses.insert(connection, pause);
                    }
                    self.events.push((connection, event));
                }
                Request::Report(code, sender) => reports.push((code, sender)),
                Request::HouseMove(found) => house_moves.push(found),
            }
        }
        let mut outputs = mem::take(&mut self.outputs);
        self.engine.step(house_moves, self.events.drain(..), now(), &mut outputs)?;
        self.metrics.observe_batch(&self.engine.manager.counts(), &self.engine.changes);
        for turn in self.engine.manager.take_house_turns() {
            self.house_thread.submit(turn);
        }

        for (connection, output) in outputs.drain(..) {
            self.deliver(connection, output);
        }
        self.outputs = outputs;
        self.tournament_line = TournamentLine::default();
        for (code, sender) in reports {
            let present = self.engine.manager.present_in(code);
            self.submit(QueryJob::Report { code, present, sender });
        }
        while !self.queries_in_memory.is_empty() {
            self.queries_in_memory.answer_next(self.engine.store.snapshot(), &self.metrics);
        }
        // The requests that are left have been answered or refused by the manager.
        self.read_pauses.clear();
        Ok(())
    }

    fn deliver(&mut self, connection: ConnectionId, output: Output) {
        match output {
            Output::Send(AnyMessage::Other(ServerMessage::Tournament(tournament))) => {
                self.outboxes[&connection].push(&self.tournament_line.of(tournament));
            }
            Output::Update(tournament) => {
                self.outboxes[&connection].push_update(self.tournament_line.of(tournament));
            }
            Output::Send(message) => self.send(connection, message),
            Output::Query(query) => self.start_query(connection, query),
            Output::Close => self.close(connection),
        }
    }

    fn send(&mut self, connection: ConnectionId, message: AnyMessage) {
        self.metrics.observe_sent(connection, &message);
        self.line.clear();
        encode(&Message::from(message), &mut self.line);
        self.outboxes[&connection].push(&self.line);
    }

    fn start_query(&mut self, connection: ConnectionId, query: Query) {
        let job = QueryJob::Query {
            connection,
            query,
            outbox: self.outboxes[&connection].clone(),
            _read_pause: self.read_pauses.remove(&connection),
        };
        self.submit(job);
    }

    fn submit(&mut self, job: QueryJob) {
        match &self.query_threads {
            Some(threads) => threads.submit(job),
            None => self.queries_in_memory.push(job),
        }
    }

    fn close(&mut self, connection: ConnectionId) {
        self.outboxes.remove(&connection).expect("the manager closes a connection once").close();
    }

    /// Tells every connection that the server stops, also those that the manager has not seen.
    fn shut_down(mut self) {
        self.requests.close();
        while let Ok(request) = self.requests.try_recv() {
            if let Request::Event { outbox: Some(outbox), .. } = request {
                outbox.close_with(shutting_down());
            }
        }
        for outbox in self.outboxes.values() {
            outbox.close_with(shutting_down());
        }
        if let Some(threads) = self.query_threads {
            threads.stop();
        }
        self.engine.store.rescue_if_lost();
    }
}
