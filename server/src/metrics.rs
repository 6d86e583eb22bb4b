//! What `/metrics` shows.

use std::fmt;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use ttt_protocol::internal::AnyMessage;
use ttt_protocol::wire::{Code, Problem, Reason, ServerMessage};

use crate::manager::{Changes, ConnectionId, Counts};

type Labelled = Family<[(&'static str, String); 1], Counter>;

/// Each has a series from the start, since a rate misses the step from no series to 1.
const REASONS: [Reason; 8] = [
    Reason::ThreeInARow,
    Reason::BoardFull,
    Reason::MoreBoards,
    Reason::Resigned,
    Reason::Timeout,
    Reason::IllegalMove,
    Reason::Disconnected,
    Reason::Aborted,
];
const CODES: [Code; 17] = [
    Code::IllegalMove,
    Code::NotYourTurn,
    Code::Stale,
    Code::UnknownGame,
    Code::BadMessage,
    Code::HelloFirst,
    Code::UnsupportedProtocol,
    Code::UnsupportedVariant,
    Code::BadName,
    Code::NameTaken,
    Code::NotAllowed,
    Code::UnknownPlayer,
    Code::UnknownTournament,
    Code::Replaced,
    Code::TooLong,
    Code::Limit,
    Code::Internal,
];

#[derive(Default)]
pub struct Metrics {
    pub connections: Gauge,
    pub refused_connections: Counter,
    running_games: Gauge,
    waiting_seeks: Gauge,
    moves: Counter,
    commits: Counter,
    finished_games: Labelled,
    errors: Labelled,
}

impl Metrics {
    pub fn new() -> Self {
        let metrics = Self::default();
        for reason in REASONS {
            metrics.finished_games.get_or_create(&[("reason", reason.to_string())]).inc_by(0);
        }
        for code in CODES {
            metrics.errors.get_or_create(&[("code", code.to_string())]).inc_by(0);
        }
        metrics
    }

    pub fn observe_batch(&self, counts: &Counts, changes: &Changes) {
        self.running_games.set(counts.games.try_into().unwrap_or(i64::MAX));
        self.waiting_seeks.set(counts.seeks.try_into().unwrap_or(i64::MAX));
        self.moves.inc_by(counts.moves - self.moves.get());
        if !changes.is_empty() {
            self.commits.inc();
        }
        for ending in changes.started.iter().chain(&changes.played).filter_map(|game| game.ending) {
            self.finished_games.get_or_create(&[("reason", ending.reason.to_string())]).inc();
        }
    }

    /// Counts and logs a message that is sent, if it is an error.
    pub fn observe_sent(&self, connection: ConnectionId, message: &AnyMessage) {
        if let AnyMessage::Other(ServerMessage::Error(Problem { code, .. })) = message {
            // Only the code: the sentence may quote the client, and so a misplaced token.
            tracing::debug!(conn = connection.0, %code, "refused a message");
            self.errors.get_or_create(&[("code", code.to_string())]).inc();
        }
    }
}

/// The OpenMetrics text format.
impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut all = Registry::with_prefix("ttt");
        all.register("connections", "Open connections", self.connections.clone());
        all.register(
            "connections_refused",
            "Connections above a limit",
            self.refused_connections.clone(),
        );
        all.register("games_running", "Games being played", self.running_games.clone());
        all.register("games_finished", "Games ended, by reason", self.finished_games.clone());
        all.register("seeks_waiting", "Seeks in the lobby", self.waiting_seeks.clone());
        all.register("moves", "Legal moves", self.moves.clone());
        all.register("commits", "Database transactions", self.commits.clone());
        all.register("errors", "Refused messages, by code", self.errors.clone());
        encode(f, &all)
    }
}
