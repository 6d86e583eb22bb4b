//! The seeks that wait, first come first served.
//!
//! A standby seek is never used up, so its connection can reach its limit of games. Pairing then
//! *suspends* that connection: its standby seeks leave the queues, so that nobody has to step over
//! them. When one of its games ends it is *woken*, and after that event its seeks return to their
//! old places and serve those who have waited.

use std::collections::{BTreeMap, HashMap};

use rustc_hash::{FxHashMap, FxHashSet};
use ttt_protocol::Mark;
use ttt_protocol::internal::NameKey;

use super::event::ConnectionId;

/// A seek that has been checked.
#[derive(Clone, Debug)]
pub(super) struct LobbySeek {
    pub connection: ConnectionId,
    pub room: Option<NameKey>,
    pub queue: QueueKey,
}

/// In a room, the seeks with the same key form a queue, and fit the same opponents. Pairing looks
/// only at the head of each queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct QueueKey {
    pub side: Option<Mark>,
    pub standby: bool,
}

/// A seek's number in the order of arrival.
type Ticket = u64;

/// A waiting seek that fits another one.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    ticket: Ticket,
    pub connection: ConnectionId,
    pub queue: QueueKey,
}

#[derive(Default)]
pub(super) struct Lobby {
    /// Every seek.
    by_connection: FxHashMap<ConnectionId, BTreeMap<Ticket, LobbySeek>>,
    /// The queues of each room. They leave out the standby seeks of `suspended` connections.
    rooms: HashMap<Option<NameKey>, BTreeMap<(QueueKey, Ticket), ConnectionId>>,
    /// Connections that were found at their limit of games.
    suspended: FxHashSet<ConnectionId>,
    /// Suspended connections that may be below their limit again.
    woken: Vec<ConnectionId>,
    last_ticket: Ticket,
    len: usize,
}

impl QueueKey {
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

impl Lobby {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn count_of(&self, connection: ConnectionId) -> usize {
        self.by_connection.get(&connection).map_or(0, BTreeMap::len)
    }

    pub fn add(&mut self, seek: LobbySeek) {
        let is_suspended = self.suspended.contains(&seek.connection);
        assert!(!is_suspended, "a suspended connection is at its limit, and cannot seek");
        self.last_ticket += 1;
        self.len += 1;
        self.enter_queue(self.last_ticket, &seek);
        self.by_connection.entry(seek.connection).or_default().insert(self.last_ticket, seek);
    }

    /// The earliest seek of another connection that fits `seek`.
    pub fn find_candidate(&self, seek: &LobbySeek) -> Option<Candidate> {
        let room = self.rooms.get(&seek.room)?;
        let head = |queue: QueueKey| {
            room.range((queue, 0)..=(queue, Ticket::MAX))
                .map(|(&(_, ticket), &connection)| Candidate { ticket, connection, queue })
                .find(|candidate| candidate.connection != seek.connection)
        };
        let fitting = QueueKey::all().filter(|&queue| seek.queue.fits(queue));
        fitting.filter_map(head).min_by_key(|candidate| candidate.ticket)
    }

    /// Uses a seek up, or sends one on standby to the back of its queue.
    pub fn take(&mut self, candidate: Candidate) {
        let own = self.by_connection.get_mut(&candidate.connection).expect("a candidate waits");
        let seek = own.remove(&candidate.ticket).expect("a candidate waits");
        if own.is_empty() {
            self.by_connection.remove(&candidate.connection);
        }
        self.len -= 1;
        self.leave_queue(candidate.ticket, &seek);
        if seek.queue.standby {
            self.add(seek);
        }
    }

    /// Removes all seeks of a connection.
    pub fn withdraw(&mut self, connection: ConnectionId) {
        let was_suspended = self.suspended.remove(&connection);
        for (ticket, seek) in self.by_connection.remove(&connection).unwrap_or_default() {
            self.len -= 1;
            let is_in_its_queue = !(was_suspended && seek.queue.standby);
            if is_in_its_queue {
                self.leave_queue(ticket, &seek);
            }
        }
    }

    pub fn suspend(&mut self, connection: ConnectionId) {
        let is_newly_suspended = self.suspended.insert(connection);
        if is_newly_suspended {
            for (ticket, seek) in self.standby_seeks(connection) {
                self.leave_queue(ticket, &seek);
            }
        }
    }

    /// Call it whenever a connection has one game or watch less.
    pub fn wake(&mut self, connection: ConnectionId) {
        if self.suspended.contains(&connection) {
            self.woken.push(connection);
        }
    }

    pub fn pop_woken(&mut self) -> Option<ConnectionId> {
        self.woken.pop()
    }

    /// Gives a connection's standby seeks their old places back, and returns them.
    pub fn unsuspend(&mut self, connection: ConnectionId) -> Vec<LobbySeek> {
        let was_suspended = self.suspended.remove(&connection);
        if !was_suspended {
            // It has been woken twice, or has left since.
            return Vec::new();
        }
        let mut returned = Vec::new();
        for (ticket, seek) in self.standby_seeks(connection) {
            self.enter_queue(ticket, &seek);
            returned.push(seek);
        }
        returned
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
            && self.rooms.is_empty()
            && self.by_connection.is_empty()
            && self.suspended.is_empty()
    }

    fn standby_seeks(&self, connection: ConnectionId) -> Vec<(Ticket, LobbySeek)> {
        let own = self.by_connection.get(&connection).into_iter().flatten();
        let standby = own.filter(|(_, seek)| seek.queue.standby);
        standby.map(|(&ticket, seek)| (ticket, seek.clone())).collect()
    }

    fn enter_queue(&mut self, ticket: Ticket, seek: &LobbySeek) {
        let room = self.rooms.entry(seek.room.clone()).or_default();
        room.insert((seek.queue, ticket), seek.connection);
    }

    fn leave_queue(&mut self, ticket: Ticket, seek: &LobbySeek) {
        let room = self.rooms.get_mut(&seek.room).expect("a seek in a queue has a room");
        room.remove(&(seek.queue, ticket)).expect("the seek is in its queue");
        if room.is_empty() {
            self.rooms.remove(&seek.room);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seek(connection: u64, standby: bool) -> LobbySeek {
        let queue = QueueKey { side: None, standby };
        LobbySeek { connection: ConnectionId(connection), room: None, queue }
    }

    fn first_in_line(lobby: &Lobby) -> Option<u64> {
        lobby.find_candidate(&seek(9, false)).map(|candidate| candidate.connection.0)
    }

    #[test]
    fn suspended_seeks_leave_the_queues_and_come_back_to_their_places() {
        let mut lobby = Lobby::default();
        for connection in [1, 1, 2] {
            lobby.add(seek(connection, true));
        }

        lobby.suspend(ConnectionId(1));
        assert_eq!(first_in_line(&lobby), Some(2));
        assert_eq!((lobby.rooms[&None].len(), lobby.len()), (1, 3));
        lobby.wake(ConnectionId(1));
        assert_eq!(lobby.pop_woken(), Some(ConnectionId(1)));
        assert_eq!(lobby.unsuspend(ConnectionId(1)).len(), 2);
        assert_eq!(first_in_line(&lobby), Some(1));

        lobby.suspend(ConnectionId(1));
        lobby.withdraw(ConnectionId(2));
        lobby.withdraw(ConnectionId(1));
        assert!(lobby.is_empty());
    }
}
