//! Which seeks fit each other. Each waits in the queues where those that fit it will look, so
//! pairing looks only at the heads of a few queues.

use std::collections::BTreeMap;
use std::time::Duration;

use ttt_protocol::Mark;

use super::seek::LobbySeek;
use crate::manager::event::ConnectionId;
use crate::manager::fingerprint::Fingerprint;

/// A seek's number in the order of arrival.
pub type Ticket = u64;

/// A seek that waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub(super) ticket: Ticket,
    pub connection: ConnectionId,
}

/// The seeks that one kind of search finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// They take anyone. In a room all clocks fit, so there the clock is left out.
    Open { clock: Option<Duration> },
    /// They are those of one name, and take anyone or only `opponent`.
    From { name: Fingerprint, opponent: Option<Fingerprint> },
    /// They name this opponent.
    For(Fingerprint),
}

/// In each room, a group has a queue for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wishes {
    pub side: Option<Mark>,
    pub standby: bool,
}

type Place = (Group, Option<Fingerprint>, Wishes, Ticket);

#[derive(Default)]
pub struct Queues(BTreeMap<Place, ConnectionId>);

impl Wishes {
    const FIRST: Self = Self { side: None, standby: false };
    const LAST: Self = Self { side: Some(Mark::O), standby: true };

    pub fn of(seek: &LobbySeek) -> Self {
        Self { side: seek.side, standby: seek.standby }
    }

    fn all() -> impl Iterator<Item = Self> {
        let sides = [None, Some(Mark::X), Some(Mark::O)];
        sides.into_iter().flat_map(|side| [false, true].map(|standby| Self { side, standby }))
    }

    fn fits(self, other: Self) -> bool {
        let want_the_same_side = self.side.is_some() && self.side == other.side;
        let both_on_standby = self.standby && other.standby;
        !want_the_same_side && !both_on_standby
    }
}

impl Group {
    /// Where a seek waits.
    fn of(seek: &LobbySeek) -> [Self; 2] {
        let LobbySeek { name, opponent, .. } = *seek;
        [opponent.map_or(Self::open_to(seek), Self::For), Self::From { name, opponent }]
    }

    /// Where the seeks wait that fit a seek.
    pub fn fitting(seek: &LobbySeek) -> [Self; 2] {
        match seek.opponent {
            None => [Self::open_to(seek), Self::For(seek.name)],
            Some(opponent) => Self::willing(opponent, seek.name),
        }
    }

    /// Where the seeks of `name` wait that would take `opponent`.
    pub fn willing(name: Fingerprint, opponent: Fingerprint) -> [Self; 2] {
        [None, Some(opponent)].map(|opponent| Self::From { name, opponent })
    }

    fn open_to(seek: &LobbySeek) -> Self {
        Self::Open { clock: seek.move_time.filter(|_| seek.room.is_none()) }
    }
}

impl Queues {
    pub fn enter(&mut self, ticket: Ticket, seek: &LobbySeek) {
        for group in Group::of(seek) {
            self.0.insert((group, seek.room, Wishes::of(seek), ticket), seek.connection);
        }
    }

    pub fn leave(&mut self, ticket: Ticket, seek: &LobbySeek) {
        for group in Group::of(seek) {
            let place = (group, seek.room, Wishes::of(seek), ticket);
            self.0.remove(&place).expect("the seek is in its queue");
        }
    }

    /// The earliest seek of a group that fits `wishes`, and is not of the seeker's own `connection`.
    pub fn earliest(
        &self,
        group: Group,
        room: Option<Fingerprint>,
        wishes: Wishes,
        connection: ConnectionId,
    ) -> Option<Candidate> {
        // Most groups are empty, and this spares looking at each of their queues.
        self.in_room(group, room).next()?;
        let head = |queue| {
            self.between((group, room, queue, 0), (group, room, queue, Ticket::MAX))
                .find(|candidate| candidate.connection != connection)
        };
        let fitting = Wishes::all().filter(|&queue| wishes.fits(queue));
        fitting.filter_map(head).min_by_key(|candidate| candidate.ticket)
    }

    pub fn in_room(
        &self,
        group: Group,
        room: Option<Fingerprint>,
    ) -> impl Iterator<Item = Candidate> {
        self.between((group, room, Wishes::FIRST, 0), (group, room, Wishes::LAST, Ticket::MAX))
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn between(&self, first: Place, last: Place) -> impl Iterator<Item = Candidate> {
        self.0
            .range(first..=last)
            .map(|(&(.., ticket), &connection)| Candidate { ticket, connection })
    }
}
