//! Answers queries on threads of their own, so that they never hold up play.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use super::query_queue::{QueryJob, QueryQueue};
use crate::metrics::Metrics;
use crate::store::{Failure, Location, Reader};

/// A connection's next line waits for its query. So what a page asks as it opens does not share a
/// thread with those who page through the whole history.
pub(super) struct QueryThreads {
    quick: QueryThread,
    slow: QueryThread,
}

struct QueryThread {
    jobs: Sender<QueryJob>,
    thread: JoinHandle<()>,
}

impl QueryThreads {
    pub fn start(database: &Location, metrics: &Arc<Metrics>) -> Result<Self, Failure> {
        Ok(Self {
            quick: QueryThread::start("quick queries", database, metrics.clone())?,
            slow: QueryThread::start("slow queries", database, metrics.clone())?,
        })
    }

    pub fn submit(&self, job: QueryJob) {
        let thread = if job.is_quick() { &self.quick } else { &self.slow };
        if thread.jobs.send(job).is_err() {
            tracing::debug!("a query was dropped, because its thread has died");
        }
    }

    pub fn stop(self) {
        for QueryThread { jobs, thread } in [self.quick, self.slow] {
            drop(jobs);
            // A panic there has been printed already.
            let _ = thread.join();
        }
    }
}

impl QueryThread {
    fn start(name: &str, database: &Location, metrics: Arc<Metrics>) -> Result<Self, Failure> {
        let reader = Reader::open(database)?;
        let (jobs, submitted) = mpsc::channel();
        let builder = thread::Builder::new().name(name.into());
        let thread = builder.spawn(move || run(&reader, &submitted, &metrics));
        Ok(Self { jobs, thread: thread.map_err(|cause| Failure::Resources(cause.to_string()))? })
    }
}

fn run(reader: &Reader, submitted: &Receiver<QueryJob>, metrics: &Metrics) {
    let mut queue = QueryQueue::default();
    while let Ok(first) = submitted.recv() {
        queue.push(first);
        while !queue.is_empty() {
            for job in submitted.try_iter() {
                queue.push(job);
            }
            let began = Instant::now();
            queue.answer_next(reader.snapshot(), metrics);
            // The WAL can start afresh only while nobody reads, so a flood must leave gaps.
            thread::sleep(began.elapsed() / 4);
        }
    }
}
