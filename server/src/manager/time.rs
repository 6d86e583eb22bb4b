//! Time, as the manager is told it.

use std::time::{Duration, Instant, SystemTime};

use ttt_protocol::internal::{ByMark, Terms};
use ttt_protocol::wire::Kind;

use crate::limits;

#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// For deadlines. It stands still while the server does not run.
    pub instant: Instant,
    /// For the record.
    pub wall: SystemTime,
}

/// The times that an operator chooses.
#[derive(Clone, Copy, Debug)]
pub struct Times {
    pub bot_move: Duration,
    pub human_move: Duration,
    /// How long a claimed name's seat is kept while it is away.
    pub grace: Duration,
    /// How long a new connection has to greet.
    pub hello: Duration,
}

impl Times {
    /// The terms of a game between players of these kinds.
    pub(super) fn terms(self, kinds: ByMark<Kind>) -> Terms {
        let move_time = kinds.map(|kind| match kind {
            Kind::Human => Some(self.human_move),
            _ => Some(self.bot_move),
        });
        Terms { move_time, tries: limits::TRIES }
    }
}
