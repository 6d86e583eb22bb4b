//! Every deadline of the manager, in one ordered set.

use std::collections::BTreeSet;
use std::time::Instant;

use ttt_protocol::wire::GameId;

use super::ConnId;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Alarm {
    /// A connection's time to say hello is over.
    Hello(ConnId),
    /// A game's clock, or an absent player's grace, may have run out.
    Table(GameId),
    /// The time to ask for a rematch is over.
    Offer(GameId),
}

#[derive(Default)]
pub(super) struct Alarms(BTreeSet<(Instant, Alarm)>);

impl Alarms {
    pub fn set(&mut self, at: Instant, alarm: Alarm) {
        self.0.insert((at, alarm));
    }

    pub fn clear(&mut self, at: Instant, alarm: Alarm) {
        self.0.remove(&(at, alarm));
    }

    pub fn next(&self) -> Option<Instant> {
        self.0.first().map(|&(at, _)| at)
    }

    pub fn pop_due(&mut self, now: Instant) -> Option<Alarm> {
        self.next().filter(|&at| at <= now)?;
        self.0.pop_first().map(|(_, alarm)| alarm)
    }
}
