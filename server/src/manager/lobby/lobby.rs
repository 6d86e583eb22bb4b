//! Every seek that waits.
//!
//! A seek can be *suspended*: it leaves the queues, so that nobody has to step over it. That is done
//! to a standby seek whose connection has all the games that it can take, and to a seek that has
//! changed. When its connection is *woken*, it returns to its old place after that event, and is
//! paired with those who fit it now.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use ttt_protocol::Mark;
use ttt_protocol::wire::Variant;

use super::queues::{Candidate, Group, Place, Queues, Ticket, Wishes};
use super::seek::LobbySeek;
use crate::limits;
use crate::manager::event::ConnectionId;
use crate::manager::fingerprint::Fingerprint;
use crate::manager::multimap::MultiMap;
use crate::manager::records::Pair;
use crate::manager::room::Room;

#[derive(Default)]
pub struct Lobby {
    /// A tree makes room for eleven at once, and without the boxes that is a slow allocation.
    by_connection: FxHashMap<ConnectionId, BTreeMap<Ticket, Box<LobbySeek>>>,
    /// They hold every seek that is not `suspended`.
    queues: Queues,
    suspended: MultiMap<ConnectionId, Ticket>,
    /// Suspended seeks that are to return.
    woken: BTreeMap<Ticket, ConnectionId>,
    /// The seeks that are held for two friends, suspended or not.
    held: MultiMap<Pair, Candidate>,
    last_ticket: Ticket,
    len: usize,
}

impl Lobby {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn count_of(&self, connection: ConnectionId) -> usize {
        self.by_connection.get(&connection).map_or(0, BTreeMap::len)
    }

    /// The game that a connection's newest seek is for.
    pub fn variant_sought_by(&self, connection: ConnectionId) -> Option<Variant> {
        let (_, newest) = self.by_connection.get(&connection)?.last_key_value()?;
        Some(newest.variant)
    }

    pub fn get(&self, candidate: Candidate) -> LobbySeek {
        *self.by_connection[&candidate.connection][&candidate.ticket]
    }

    pub fn add(&mut self, seek: LobbySeek) -> Candidate {
        self.last_ticket += 1;
        self.len += 1;
        self.queues.enter(self.last_ticket, &seek);
        self.by_connection
            .entry(seek.connection)
            .or_default()
            .insert(self.last_ticket, Box::new(seek));
        let added = Candidate { ticket: self.last_ticket, connection: seek.connection };
        if let Some(pair) = seek.held_for {
            self.held.insert(pair, added);
        }
        added
    }

    /// The earliest seek of another connection that fits `seek`.
    pub fn find_candidate(&self, seek: &LobbySeek) -> Option<Candidate> {
        self.queues.earliest(
            Group::fitting(seek),
            Place::of(seek),
            Wishes::of(seek),
            seek.connection,
        )
    }

    /// A seek in `room` by the `friend` of `name`, who has `connection` and wants `side`.
    pub fn find_friend(
        &self,
        connection: ConnectionId,
        name: Fingerprint,
        side: Option<Mark>,
        friend: Fingerprint,
        room: Room,
    ) -> Option<Candidate> {
        // A standby seek asks for no game of its own accord, and two of them do not fit.
        let wishes = Wishes { side, standby: true };
        self.queues.earliest(Group::willing(friend, name), Place::In(room), wishes, connection)
    }

    /// The connections that seek this name as their opponent, outside rooms.
    pub fn challengers(
        &self,
        name: Fingerprint,
        variant: Variant,
    ) -> impl Iterator<Item = ConnectionId> {
        let seeks = self.queues.in_place(Group::For(name), Place::OutsideRooms(variant));
        seeks.map(|candidate| candidate.connection)
    }

    /// Whether the one seek has waited longer than the other.
    pub fn is_earlier(one: Candidate, other: Candidate) -> bool {
        one.ticket < other.ticket
    }

    /// Uses a seek up, or sends one on standby to the back of its queue.
    pub fn take(&mut self, candidate: Candidate) -> LobbySeek {
        let own = self.by_connection.get_mut(&candidate.connection).expect("a candidate waits");
        let seek = *own.remove(&candidate.ticket).expect("a candidate waits");
        if own.is_empty() {
            self.by_connection.remove(&candidate.connection);
        }
        self.len -= 1;
        self.queues.leave(candidate.ticket, &seek);
        if let Some(pair) = seek.held_for {
            self.held.remove(pair, candidate);
        }
        if seek.standby {
            self.add(seek);
        }
        seek
    }

    /// Removes all seeks of a connection.
    pub fn withdraw(&mut self, connection: ConnectionId) {
        let own = self.by_connection.remove(&connection).unwrap_or_default();
        self.len -= own.len();
        for (&ticket, seek) in &own {
            if self.suspended.contains(connection, ticket) {
                self.suspended.remove(connection, ticket);
                self.woken.remove(&ticket);
            } else {
                self.queues.leave(ticket, seek);
            }
            if let Some(pair) = seek.held_for {
                self.held.remove(pair, Candidate { ticket, connection });
            }
        }
    }

    /// Lets the seeks of `name` in `room` fit only its `friend`. One on standby still serves all.
    pub fn hold(&mut self, pair: Pair, room: Room, name: Fingerprint, friend: Fingerprint) {
        let open = self.queues.in_place(Group::From { name, opponent: None }, Place::In(room));
        let open: Vec<Candidate> = open.take(limits::PER_FRIEND).collect();
        for candidate in open {
            if !self.get(candidate).standby {
                self.held.insert(pair, candidate);
                self.change(candidate, |seek| {
                    seek.opponent = Some(friend);
                    seek.held_for = Some(pair);
                });
            }
        }
    }

    /// Opens the seeks that are held for two friends to anyone.
    pub fn release(&mut self, pair: Pair) {
        while let Some(candidate) = self.held.first(pair) {
            self.held.remove(pair, candidate);
            self.change(candidate, |seek| {
                seek.opponent = None;
                seek.held_for = None;
            });
        }
    }

    pub fn holds_any(&self) -> bool {
        !self.held.is_empty()
    }

    #[cfg(test)]
    pub fn held_for(&self) -> impl Iterator<Item = Pair> {
        self.held.keys()
    }

    /// Keeps held seeks pointed at a friend who has changed its name.
    pub fn rename_friend(&mut self, pair: Pair, old: Fingerprint, new: Fingerprint) {
        let held: Vec<Candidate> = self.held.get(pair).collect();
        for candidate in held {
            if self.get(candidate).opponent == Some(old) {
                self.change(candidate, |seek| seek.opponent = Some(new));
            }
        }
    }

    pub fn rename(&mut self, connection: ConnectionId, name: Fingerprint) {
        let own = self.by_connection.get(&connection).into_iter().flat_map(BTreeMap::keys);
        let tickets: Vec<Ticket> = own.copied().collect();
        for ticket in tickets {
            self.change(Candidate { ticket, connection }, |seek| seek.name = name);
        }
    }

    pub fn suspend(&mut self, candidate: Candidate) {
        if !self.suspended.contains(candidate.connection, candidate.ticket) {
            self.queues.leave(candidate.ticket, &self.get(candidate));
            self.suspended.insert(candidate.connection, candidate.ticket);
        }
    }

    /// Call it whenever a connection has one game or watch less.
    pub fn wake(&mut self, connection: ConnectionId) {
        self.woken.extend(self.suspended.get(connection).map(|ticket| (ticket, connection)));
    }

    /// Gives the earliest woken seek its old place back, and returns it.
    pub fn return_woken(&mut self) -> Option<Candidate> {
        let (ticket, connection) = self.woken.pop_first()?;
        let candidate = Candidate { ticket, connection };
        self.suspended.remove(connection, ticket);
        self.queues.enter(ticket, &self.get(candidate));
        Some(candidate)
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
            && self.queues.is_empty()
            && self.by_connection.is_empty()
            && self.suspended.is_empty()
            && self.woken.is_empty()
            && self.held.is_empty()
    }

    fn change(&mut self, candidate: Candidate, change: impl FnOnce(&mut LobbySeek)) {
        self.suspend(candidate);
        let own = self.by_connection.get_mut(&candidate.connection).expect("a candidate waits");
        change(own.get_mut(&candidate.ticket).expect("a candidate waits"));
        self.woken.insert(candidate.ticket, candidate.connection);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seek(connection: u64, standby: bool) -> LobbySeek {
        LobbySeek {
            connection: ConnectionId(connection),
            name: Fingerprint(0),
            variant: Variant::Classic,
            room: None,
            opponent: None,
            held_for: None,
            side: None,
            move_time: None,
            standby,
            at_once: None,
        }
    }

    #[test]
    fn suspended_seeks_leave_the_queues_and_come_back_to_their_places() {
        let mut lobby = Lobby::default();
        let [first, second] = [1, 2].map(|connection| lobby.add(seek(connection, true)));

        lobby.suspend(first);
        assert_eq!(lobby.find_candidate(&seek(9, false)), Some(second));
        assert_eq!(lobby.len(), 2);
        lobby.wake(first.connection);
        assert_eq!(lobby.return_woken(), Some(first));
        assert_eq!(lobby.find_candidate(&seek(9, false)), Some(first));

        lobby.suspend(first);
        lobby.wake(first.connection);
        lobby.withdraw(second.connection);
        lobby.withdraw(first.connection);
        assert!(lobby.is_empty());
    }
}
