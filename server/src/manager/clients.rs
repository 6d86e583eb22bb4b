//! The open connections, and who each has said that it is.

use std::net::IpAddr;
use std::time::Instant;

use rustc_hash::FxHashMap;

use super::deadlines::Deadlines;
use super::event::ConnectionId;
use super::multimap::MultiMap;
use super::player::Player;
use super::records::PlayerId;

pub(super) struct Clients {
    awaiting_hello: FxHashMap<ConnectionId, NewConnection>,
    hello_deadlines: Deadlines<ConnectionId>,
    welcomed: FxHashMap<ConnectionId, Player>,
    by_player: MultiMap<PlayerId, ConnectionId>,
}

struct NewConnection {
    address: IpAddr,
    hello_deadline: Instant,
}

impl Clients {
    pub fn new() -> Self {
        Self {
            awaiting_hello: FxHashMap::default(),
            hello_deadlines: Deadlines::new(),
            welcomed: FxHashMap::default(),
            by_player: MultiMap::new(),
        }
    }

    pub fn open(&mut self, connection: ConnectionId, address: IpAddr, hello_deadline: Instant) {
        self.awaiting_hello.insert(connection, NewConnection { address, hello_deadline });
        self.hello_deadlines.insert(hello_deadline, connection);
    }

    pub fn welcome(&mut self, connection: ConnectionId, player: Player) {
        self.stop_awaiting_hello(connection);
        self.by_player.insert(player.id, connection);
        self.welcomed.insert(connection, player);
    }

    /// Forgets a connection, and returns its player if it had been welcomed.
    pub fn remove(&mut self, connection: ConnectionId) -> Option<Player> {
        self.stop_awaiting_hello(connection);
        let player = self.welcomed.remove(&connection)?;
        self.by_player.remove(player.id, connection);
        Some(player)
    }

    pub fn is_open(&self, connection: ConnectionId) -> bool {
        self.is_welcomed(connection) || self.awaiting_hello.contains_key(&connection)
    }

    pub fn is_welcomed(&self, connection: ConnectionId) -> bool {
        self.welcomed.contains_key(&connection)
    }

    pub fn is_connected(&self, player: PlayerId) -> bool {
        self.by_player.count(player) > 0
    }

    /// The address of a connection that has yet to say hello.
    pub fn address_awaiting_hello(&self, connection: ConnectionId) -> Option<IpAddr> {
        self.awaiting_hello.get(&connection).map(|new| new.address)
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
        self.awaiting_hello.is_empty() && self.welcomed.is_empty() && self.by_player.is_empty()
    }

    fn stop_awaiting_hello(&mut self, connection: ConnectionId) {
        if let Some(new) = self.awaiting_hello.remove(&connection) {
            self.hello_deadlines.remove(new.hello_deadline, connection);
        }
    }
}
