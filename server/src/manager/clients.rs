//! The open connections, and who each has said that it is.

use std::time::Instant;

use rustc_hash::FxHashMap;

use super::deadlines::Deadlines;
use super::event::ConnectionId;
use super::multimap::MultiMap;
use super::player::Player;
use super::records::PlayerId;
use crate::peer_address::PeerAddress;

pub(super) struct Clients {
    addresses: FxHashMap<ConnectionId, PeerAddress>,
    /// Each with its deadline.
    awaiting_hello: FxHashMap<ConnectionId, Instant>,
    hello_deadlines: Deadlines<ConnectionId>,
    welcomed: FxHashMap<ConnectionId, Player>,
    by_player: MultiMap<PlayerId, ConnectionId>,
}

impl Clients {
    pub fn new() -> Self {
        Self {
            addresses: FxHashMap::default(),
            awaiting_hello: FxHashMap::default(),
            hello_deadlines: Deadlines::new(),
            welcomed: FxHashMap::default(),
            by_player: MultiMap::new(),
        }
    }

    pub fn open(
        &mut self,
        connection: ConnectionId,
        address: PeerAddress,
        hello_deadline: Instant,
    ) {
        self.addresses.insert(connection, address);
        self.awaiting_hello.insert(connection, hello_deadline);
        self.hello_deadlines.insert(hello_deadline, connection);
    }

    pub fn welcome(&mut self, connection: ConnectionId, player: Player) {
        self.stop_awaiting_hello(connection);
        self.by_player.insert(player.id, connection);
        self.welcomed.insert(connection, player);
    }

    /// Forgets a connection, and returns its player if it had been welcomed.
    pub fn remove(&mut self, connection: ConnectionId) -> Option<Player> {
        self.addresses.remove(&connection);
        self.stop_awaiting_hello(connection);
        let player = self.welcomed.remove(&connection)?;
        self.by_player.remove(player.id, connection);
        Some(player)
    }

    pub fn is_open(&self, connection: ConnectionId) -> bool {
        self.addresses.contains_key(&connection)
    }

    pub fn is_welcomed(&self, connection: ConnectionId) -> bool {
        self.welcomed.contains_key(&connection)
    }

    pub fn is_connected(&self, player: PlayerId) -> bool {
        self.by_player.count(player) > 0
    }

    pub fn address(&self, connection: ConnectionId) -> PeerAddress {
        self.addresses[&connection]
    }

    pub fn player(&self, connection: ConnectionId) -> &Player {
        self.welcomed.get(&connection).expect("only a welcomed connection seeks, plays or watches")
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.hello_deadlines.next()
    }

    /// A connection whose time to say hello is over.
    pub fn pop_silent(&mut self, now: Instant) -> Option<ConnectionId> {
        self.hello_deadlines.pop_due(now)
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.addresses.is_empty()
            && self.awaiting_hello.is_empty()
            && self.welcomed.is_empty()
            && self.by_player.is_empty()
    }

    fn stop_awaiting_hello(&mut self, connection: ConnectionId) {
        if let Some(deadline) = self.awaiting_hello.remove(&connection) {
            self.hello_deadlines.remove(deadline, connection);
        }
    }
}
