//! Which seeks fit each other. Each waits in the queues where those that fit it will look, so
//! pairing looks only at the heads of a few queues.

use std::collections::{BTreeMap, HashMap};
use std::iter;
use std::time::Duration;

use ttt_protocol::Mark;
use ttt_protocol::wire::Variant;

use super::seek::LobbySeek;
use crate::manager::event::ConnectionId;
use crate::manager::fingerprint::Fingerprint;
use crate::manager::room::Room;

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

/// Only seeks in the same place fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    In(Room),
    OutsideRooms(Variant),
}

/// In each place, a group has a queue for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wishes {
    pub side: Option<Mark>,
    pub standby: bool,
}

/// The queues of one place.
type Waiting = BTreeMap<(Group, Wishes, Ticket), ConnectionId>;

/// Strangers choose the rooms, so this keeps the hasher that resists flooding.
#[derive(Default)]
pub struct Queues(HashMap<Place, Waiting>);

impl Place {
    pub fn of(seek: &LobbySeek) -> Self {
        seek.room.map_or(Self::OutsideRooms(seek.variant), Self::In)
    }
}

impl Wishes {
    const FIRST: Self = Self { side: None, standby: false };

    pub fn of(seek: &LobbySeek) -> Self {
        Self { side: seek.side, standby: seek.standby }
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
        let waiting = self.0.entry(Place::of(seek)).or_default();
        for group in Group::of(seek) {
            waiting.insert((group, Wishes::of(seek), ticket), seek.connection);
        }
    }

    pub fn leave(&mut self, ticket: Ticket, seek: &LobbySeek) {
        let waiting = self.0.get_mut(&Place::of(seek)).expect("a seek in a queue has a place");
        for group in Group::of(seek) {
            waiting.remove(&(group, Wishes::of(seek), ticket)).expect("the seek is in its queue");
        }
        if waiting.is_empty() {
            self.0.remove(&Place::of(seek));
        }
    }

    /// The earliest seek of these groups that fits `wishes`, and is not of the seeker's own
    /// `connection`.
    pub fn earliest(
        &self,
        groups: [Group; 2],
        place: Place,
        wishes: Wishes,
        connection: ConnectionId,
    ) -> Option<Candidate> {
        let waiting = self.0.get(&place)?;
        let earliest_of = |group| {
            let head =
                |queue| seeks(waiting, group, queue).find(|seek| seek.connection != connection);
            queues(waiting, group).filter(|&queue| wishes.fits(queue)).filter_map(head).min()
        };
        groups.into_iter().filter_map(earliest_of).min()
    }

    pub fn in_place(&self, group: Group, place: Place) -> impl Iterator<Item = Candidate> {
        let places = self.0.get(&place).into_iter();
        places.flat_map(move |waiting| {
            queues(waiting, group).flat_map(move |queue| seeks(waiting, group, queue))
        })
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The queues of a group that are not empty.
fn queues(waiting: &Waiting, group: Group) -> impl Iterator<Item = Wishes> {
    let first_from = move |queue, ticket| {
        let (&(found_group, found, _), _) = waiting.range((group, queue, ticket)..).next()?;
        (found_group == group).then_some(found)
    };
    iter::successors(first_from(Wishes::FIRST, 0), move |&queue| first_from(queue, Ticket::MAX))
}

/// The seeks of one queue, earliest first.
fn seeks(waiting: &Waiting, group: Group, queue: Wishes) -> impl Iterator<Item = Candidate> {
    waiting
        .range((group, queue, 0)..=(group, queue, Ticket::MAX))
        .map(|(&(.., ticket), &connection)| Candidate { ticket, connection })
}
