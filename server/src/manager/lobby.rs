//! The seeks that wait, first come first served.

use std::collections::{BTreeMap, HashMap};

use rustc_hash::FxHashMap;
use ttt_protocol::Mark;
use ttt_protocol::internal::NameKey;

use super::ConnId;

/// A checked seek.
#[derive(Clone, Debug)]
pub(super) struct Wish {
    pub conn: ConnId,
    pub room: Option<NameKey>,
    pub queue: Queue,
}

/// Seeks of one room that fit the same rivals. Pairing looks only at the head of each queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Queue {
    pub side: Option<Mark>,
    pub standby: bool,
}

/// A place in the order of arrival.
type Ticket = u64;

/// Where a seek waits.
#[derive(Clone, Copy)]
pub(super) struct Place {
    ticket: Ticket,
    pub conn: ConnId,
    pub standby: bool,
}

#[derive(Default)]
pub(super) struct Lobby {
    rooms: HashMap<Option<NameKey>, BTreeMap<(Queue, Ticket), ConnId>>,
    wishes: FxHashMap<ConnId, BTreeMap<Ticket, Wish>>,
    last_ticket: Ticket,
    len: usize,
}

impl Queue {
    fn rivals(self) -> impl Iterator<Item = Self> {
        [None, Some(Mark::X), Some(Mark::O)]
            .into_iter()
            .flat_map(|side| [false, true].map(|standby| Self { side, standby }))
            .filter(move |other| self.side.is_none() || self.side != other.side)
            .filter(move |other| !(self.standby && other.standby))
    }
}

impl Lobby {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn count(&self, conn: ConnId) -> usize {
        self.wishes.get(&conn).map_or(0, BTreeMap::len)
    }

    pub fn add(&mut self, wish: Wish) {
        self.last_ticket += 1;
        self.len += 1;
        self.enter_room(self.last_ticket, &wish);
        self.wishes.entry(wish.conn).or_default().insert(self.last_ticket, wish);
    }

    /// The earliest seek that fits `wish`.
    pub fn find_rival(&self, wish: &Wish) -> Option<Place> {
        let room = self.rooms.get(&wish.room)?;
        let head = |queue: Queue| {
            room.range((queue, 0)..=(queue, Ticket::MAX))
                .map(|(&(_, ticket), &conn)| Place { ticket, conn, standby: queue.standby })
                .find(|place| place.conn != wish.conn)
        };
        wish.queue.rivals().filter_map(head).min_by_key(|place| place.ticket)
    }

    /// Uses a seek up, or sends one on standby to the back.
    pub fn serve(&mut self, Place { ticket, conn, .. }: Place) -> Option<Wish> {
        let own = self.wishes.get_mut(&conn)?;
        let wish = own.remove(&ticket)?;
        if own.is_empty() {
            self.wishes.remove(&conn);
        }
        self.len -= 1;
        self.leave_room(ticket, &wish);
        if wish.queue.standby {
            self.add(wish.clone());
        }
        Some(wish)
    }

    pub fn withdraw(&mut self, conn: ConnId) {
        for (ticket, wish) in self.wishes.remove(&conn).unwrap_or_default() {
            self.len -= 1;
            self.leave_room(ticket, &wish);
        }
    }

    /// Hides the standby seeks of a connection that is full, so that nobody has to step over them.
    pub fn bench(&mut self, conn: ConnId) {
        for (ticket, wish) in self.on_standby(conn) {
            self.leave_room(ticket, &wish);
        }
    }

    /// Gives them their old places back, and returns them.
    pub fn recall(&mut self, conn: ConnId) -> Vec<Wish> {
        let standby = self.on_standby(conn);
        let recall = |(ticket, wish)| {
            self.enter_room(ticket, &wish);
            wish
        };
        standby.into_iter().map(recall).collect()
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.len == 0 && self.rooms.is_empty() && self.wishes.is_empty()
    }

    fn on_standby(&self, conn: ConnId) -> Vec<(Ticket, Wish)> {
        let own = self.wishes.get(&conn).into_iter().flatten();
        own.filter(|(_, wish)| wish.queue.standby).map(|(&at, wish)| (at, wish.clone())).collect()
    }

    fn enter_room(&mut self, ticket: Ticket, wish: &Wish) {
        self.rooms.entry(wish.room.clone()).or_default().insert((wish.queue, ticket), wish.conn);
    }

    fn leave_room(&mut self, ticket: Ticket, wish: &Wish) {
        let Some(room) = self.rooms.get_mut(&wish.room) else { return };
        room.remove(&(wish.queue, ticket));
        if room.is_empty() {
            self.rooms.remove(&wish.room);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn benched_seeks_leave_the_queues_and_come_back_to_their_places() {
        let wish = |conn, standby| Wish {
            conn: ConnId(conn),
            room: None,
            queue: Queue { side: None, standby },
        };
        let first = |lobby: &Lobby| lobby.find_rival(&wish(9, false)).map(|place| place.conn.0);
        let mut lobby = Lobby::default();
        for conn in [1, 1, 2] {
            lobby.add(wish(conn, true));
        }

        lobby.bench(ConnId(1));
        assert_eq!((first(&lobby), lobby.rooms[&None].len(), lobby.len()), (Some(2), 1, 3));
        lobby.recall(ConnId(1));
        assert_eq!(first(&lobby), Some(1));

        lobby.bench(ConnId(1));
        lobby.withdraw(ConnId(2));
        lobby.withdraw(ConnId(1));
        assert!(lobby.is_empty());
    }
}
