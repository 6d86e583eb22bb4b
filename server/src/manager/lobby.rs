//! The seeks that wait, first come first served.

use std::collections::{BTreeMap, HashMap};

use rustc_hash::FxHashMap;
use ttt_protocol::Mark;
use ttt_protocol::wire::Key;

use super::ConnId;

/// A checked seek.
#[derive(Clone, Debug)]
pub(super) struct Wish {
    pub conn: ConnId,
    pub room: Option<Key>,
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

#[derive(Default)]
pub(super) struct Lobby {
    rooms: HashMap<Option<Key>, BTreeMap<(Queue, Ticket), ConnId>>,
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
        let room = self.rooms.entry(wish.room.clone()).or_default();
        room.insert((wish.queue, self.last_ticket), wish.conn);
        self.wishes.entry(wish.conn).or_default().insert(self.last_ticket, wish);
    }

    /// The earliest seek that fits `wish`. One on standby must have room for another game.
    pub fn find_rival(
        &self,
        wish: &Wish,
        has_room: impl Fn(ConnId) -> bool,
    ) -> Option<(Ticket, ConnId)> {
        let room = self.rooms.get(&wish.room)?;
        let head = |queue: Queue| {
            room.range((queue, 0)..=(queue, Ticket::MAX))
                .map(|(&(_, ticket), &conn)| (ticket, conn))
                .find(|&(_, conn)| conn != wish.conn && (!queue.standby || has_room(conn)))
        };
        wish.queue.rivals().filter_map(head).min()
    }

    /// Uses a seek up, or sends one on standby to the back.
    pub fn serve(&mut self, (ticket, conn): (Ticket, ConnId)) -> Option<Wish> {
        let own = self.wishes.get_mut(&conn)?;
        let wish = own.remove(&ticket)?;
        if own.is_empty() {
            self.wishes.remove(&conn);
        }
        self.leave_room(ticket, &wish);
        if wish.queue.standby {
            self.add(wish.clone());
        }
        Some(wish)
    }

    pub fn withdraw(&mut self, conn: ConnId) {
        for (ticket, wish) in self.wishes.remove(&conn).unwrap_or_default() {
            self.leave_room(ticket, &wish);
        }
    }

    pub fn on_standby(&self, conn: ConnId) -> Vec<Wish> {
        let own = self.wishes.get(&conn).into_iter().flat_map(BTreeMap::values);
        own.filter(|wish| wish.queue.standby).cloned().collect()
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.len == 0 && self.rooms.is_empty() && self.wishes.is_empty()
    }

    fn leave_room(&mut self, ticket: Ticket, wish: &Wish) {
        let Some(room) = self.rooms.get_mut(&wish.room) else { return };
        room.remove(&(wish.queue, ticket));
        self.len -= 1;
        if room.is_empty() {
            self.rooms.remove(&wish.room);
        }
    }
}
