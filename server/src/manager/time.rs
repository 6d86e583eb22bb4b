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
    /// The terms of a game between players of these kinds, who may have `chosen` their clock.
    pub(super) fn terms(self, kinds: ByMark<Kind>, chosen: Option<Duration>) -> Terms {
        let usual = |kind| if kind == Kind::Human { self.human_move } else { self.bot_move };
        let move_time = kinds.map(|kind| Some(chosen.unwrap_or(usual(kind))));
        Terms { move_time, tries: limits::TRIES }
    }
}
