//! Answers queries on a thread of its own, so that they never hold up play.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use ttt_protocol::internal::encode;

use super::handle::ReadPause;
use super::outbox::Outbox;
use super::queries::answer_query;
use crate::manager::{ConnectionId, Query};
use crate::metrics::Metrics;
use crate::store::Reader;

pub(super) struct QueryThread {
    /// Bounded by the connections: each has one query at most, and stays open until it is answered.
    jobs: Sender<QueryJob>,
    thread: JoinHandle<()>,
}

pub(super) struct QueryJob {
    pub connection: ConnectionId,
    pub query: Query,
    pub outbox: Outbox,
    pub read_pause: Option<ReadPause>,
}

impl QueryThread {
    pub fn start(reader: Reader, metrics: Arc<Metrics>) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let builder = thread::Builder::new().name("queries".into());
        let thread = builder.spawn(move || run(&reader, &queue, &metrics))?;
        Ok(Self { jobs, thread })
    }

    pub fn submit(&self, job: QueryJob) {
        if self.jobs.send(job).is_err() {
            tracing::debug!("a query was dropped, because its thread has died");
        }
    }

    pub fn stop(self) {
        drop(self.jobs);
        // A panic there has been printed already.
        let _ = self.thread.join();
    }
}

fn run(reader: &Reader, queue: &Receiver<QueryJob>, metrics: &Metrics) {
    for job in queue.iter().filter(|job| !job.outbox.is_closed()) {
        let began = Instant::now();
        let reply = answer_query(&job.query, reader.snapshot());
        metrics.observe_sent(job.connection, &reply);
        let mut line = Vec::new();
        encode(&reply, &mut line);
        job.outbox.push(&line);
        drop(job.read_pause);
        // The WAL can start afresh only while nobody reads, so a flood must leave gaps.
        thread::sleep(began.elapsed() / 4);
    }
}
