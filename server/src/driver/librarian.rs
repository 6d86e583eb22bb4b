//! Answers queries on a thread of its own, so that they never hold up play.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;
use std::{io, mem};

use ttt_protocol::internal::encode;

use super::{Outbox, Pause};
use crate::manager::Query;
use crate::store::Reader;

pub(super) struct Librarian {
    /// Bounded by the connections: each has one query at most, and stays open until it is answered.
    jobs: Sender<Job>,
    thread: JoinHandle<()>,
}

struct Job {
    query: Query,
    outbox: Outbox,
    pause: Option<Pause>,
}

impl Librarian {
    pub fn start(reader: Reader) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let thread = thread::Builder::new().name("librarian".into()).spawn(move || {
            for Job { query, outbox, pause } in queue.iter().filter(|job| !job.outbox.is_closed()) {
                let began = Instant::now();
                let mut line = Vec::new();
                encode(&reader.answer(&query), &mut line);
                outbox.push(&line);
                mem::drop(pause);
                // The WAL can start afresh only while nobody reads, so a flood must leave gaps.
                thread::sleep(began.elapsed() / 4);
            }
        })?;
        Ok(Self { jobs, thread })
    }

    pub fn ask(&self, query: Query, outbox: Outbox, pause: Option<Pause>) {
        if self.jobs.send(Job { query, outbox, pause }).is_err() {
            tracing::debug!("a query was dropped, because its thread has died");
        }
    }

    pub fn stop(self) {
        drop(self.jobs);
        // A panic there has been printed already.
        let _ = self.thread.join();
    }
}
