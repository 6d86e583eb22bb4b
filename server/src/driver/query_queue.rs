//! Queries that wait. Those for the same list are answered together, so a crowd of pages costs
//! about as much as one.

use std::collections::{HashMap, VecDeque};

use ttt_protocol::internal::encode;

use super::handle::ReadPause;
use super::outbox::Outbox;
use super::queries::{List, page_length};
use crate::manager::{ConnectionId, Query};
use crate::metrics::Metrics;
use crate::store::{self, Snapshot};

pub(super) struct QueryJob {
    pub connection: ConnectionId,
    pub query: Query,
    pub outbox: Outbox,
    pub _read_pause: Option<ReadPause>,
}

/// Bounded by the connections: each has one query at most, and stays open until it is answered.
#[derive(Default)]
pub(super) struct QueryQueue {
    order: VecDeque<List>,
    jobs: HashMap<List, Vec<QueryJob>>,
}

impl QueryQueue {
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn push(&mut self, job: QueryJob) {
        let list = List::asked_by(&job.query);
        let alike = self.jobs.entry(list.clone()).or_default();
        if alike.is_empty() {
            self.order.push_back(list);
        }
        alike.push(job);
    }

    /// Answers all who wait for the list that was asked for first. The snapshot must be newer than
    /// their queries, so that each sees all that it has been told of.
    pub fn answer_next(&mut self, snapshot: Result<Snapshot<'_>, store::Error>, metrics: &Metrics) {
        let Some(list) = self.order.pop_front() else { return };
        let mut jobs = self.jobs.remove(&list).expect("a list in the order has its jobs");
        jobs.retain(|job| !job.outbox.is_closed());
        let Some(longest) = jobs.iter().map(|job| page_length(&job.query)).max() else { return };

        let rows = list.read(longest, snapshot);
        let mut line = Vec::new();
        for job in jobs {
            let reply = rows.reply_to(&job.query);
            metrics.observe_sent(job.connection, &reply);
            line.clear();
            encode(&reply, &mut line);
            job.outbox.push(&line);
        }
    }
}
