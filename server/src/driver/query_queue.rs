//! Queries that wait. Those for the same list are answered together, so a crowd of pages costs
//! about as much as one.

use std::collections::{HashMap, VecDeque};

use ttt_protocol::internal::encode;

use super::handle::ReadPause;
use super::outbox::Outbox;
use super::queries::{List, ListAnswer, is_quick, page_length};
use super::report::{ReportSender, report};
use crate::manager::{ConnectionId, PlayerId, Query, TournamentCode};
use crate::metrics::Metrics;
use crate::store::{self, Snapshot};

pub(super) enum QueryJob {
    /// From a connection to the manager.
    Query { connection: ConnectionId, query: Query, outbox: Outbox, _read_pause: Option<ReadPause> },
    /// From HTTP.
    Report { code: TournamentCode, present: Vec<PlayerId>, sender: ReportSender },
}

impl QueryJob {
    pub fn is_quick(&self) -> bool {
        matches!(self, Self::Query { query, .. } if is_quick(query))
    }

    fn list(&self) -> List {
        match self {
            Self::Query { query, .. } => List::asked_by(query),
            Self::Report { code, .. } => List::Tournament(*code),
        }
    }

    /// How many rows it wants, unless its asker has gone.
    fn rows_wanted(&self) -> Option<usize> {
        match self {
            Self::Query { query, outbox, .. } => (!outbox.is_closed()).then(|| page_length(query)),
            Self::Report { sender, .. } => (!sender.is_closed()).then_some(1),
        }
    }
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
        let list = job.list();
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
        jobs.retain(|job| job.rows_wanted().is_some());
        let Some(longest) = jobs.iter().filter_map(QueryJob::rows_wanted).max() else { return };

        let rows = list.read(longest, snapshot);
        let mut line = Vec::new();
        let mut shared_report = None;
        // The newest comes first, since it knows best who is present.
        for job in jobs.into_iter().rev() {
            match job {
                QueryJob::Query { connection, ref query, ref outbox, .. } => {
                    let reply = rows.reply_to(query);
                    metrics.observe_sent(connection, &reply);
                    line.clear();
                    encode(&reply, &mut line);
                    outbox.push(&line);
                }
                QueryJob::Report { present, sender, .. } => {
                    let json = shared_report.get_or_insert_with(|| match &rows {
                        ListAnswer::Tournament(stored) => Ok(report(stored, &present)),
                        ListAnswer::Refused(problem) => Err(problem.clone()),
                        _ => unreachable!("a report asks for a tournament"),
                    });
                    // Its asker may have gone by now.
                    let _ = sender.send(json.clone());
                }
            }
        }
    }
}
