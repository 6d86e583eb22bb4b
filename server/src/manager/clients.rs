//! The open connections, and who each has said that it is.

use std::time::{Instant, SystemTime, UNIX_EPOCH};

use rustc_hash::{FxHashMap, FxHashSet};
use ttt_protocol::internal::Name;

use super::deadlines::Deadlines;
use super::event::ConnectionId;
use super::fingerprint::Fingerprint;
use super::multimap::MultiMap;
use super::player::Player;
use super::player_id::PlayerId;
use super::variants::KnownVariants;
use crate::peer_address::PeerAddress;

pub(super) struct Clients {
    addresses: FxHashMap<ConnectionId, PeerAddress>,
    /// Each with its deadline.
    awaiting_hello: FxHashMap<ConnectionId, Instant>,
    hello_deadlines: Deadlines<ConnectionId>,
    welcomed: FxHashMap<ConnectionId, Player>,
    knowing_ultimate: FxHashSet<ConnectionId>,
    by_player: MultiMap<PlayerId, ConnectionId>,
    /// Those of `by_player` that have shown the token.
    owners: MultiMap<PlayerId, ConnectionId>,
    /// How often each has asked for a new name, if it has.
    renames: FxHashMap<ConnectionId, u32>,
    /// What clients are told is counted from here, so that no number comes again after a restart.
    first_public_id: u64,
}

impl Clients {
    pub fn new(started_at: SystemTime) -> Self {
        let since_1970 = started_at.duration_since(UNIX_EPOCH).unwrap_or_default();
        Self {
            addresses: FxHashMap::default(),
            awaiting_hello: FxHashMap::default(),
            hello_deadlines: Deadlines::default(),
            welcomed: FxHashMap::default(),
            knowing_ultimate: FxHashSet::default(),
            by_player: MultiMap::default(),
            owners: MultiMap::default(),
            renames: FxHashMap::default(),
            first_public_id: since_1970.as_micros().try_into().unwrap_or_default(),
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

    pub fn welcome(&mut self, connection: ConnectionId, player: Player, variants: KnownVariants) {
        self.stop_awaiting_hello(connection);
        if variants.knows_ultimate {
            self.knowing_ultimate.insert(connection);
        }
        self.by_player.insert(player.id, connection);
        if player.claimed {
            self.owners.insert(player.id, connection);
        }
        self.welcomed.insert(connection, player);
    }

    /// Gives the name to every connection of its owner. A guest under the old one keeps that.
    pub fn rename(&mut self, player: PlayerId, name: &Name) {
        for connection in self.owners.get(player) {
            self.welcomed.get_mut(&connection).expect("an owner is welcomed").rename(name);
        }
    }

    /// Counts a connection's change of name, and returns how many there have been.
    pub fn count_rename(&mut self, connection: ConnectionId) -> u32 {
        let count = self.renames.entry(connection).or_default();
        *count = count.saturating_add(1);
        *count
    }

    /// Forgets a connection, and returns its player if it had been welcomed.
    pub fn remove(&mut self, connection: ConnectionId) -> Option<Player> {
        self.addresses.remove(&connection);
        self.stop_awaiting_hello(connection);
        let player = self.welcomed.remove(&connection)?;
        self.knowing_ultimate.remove(&connection);
        self.by_player.remove(player.id, connection);
        if player.claimed {
            self.owners.remove(player.id, connection);
            self.renames.remove(&connection);
        }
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

    /// The connections that have shown a name's token, newest first.
    pub fn of_owner(&self, player: PlayerId) -> impl Iterator<Item = ConnectionId> {
        self.owners.get(player).rev()
    }

    /// What seeks know a claimed name by, if it is connected.
    pub fn name_of_owner(&self, player: PlayerId) -> Option<Fingerprint> {
        self.of_owner(player).next().map(|connection| self.player(connection).fingerprint)
    }

    pub fn public_id(&self, connection: ConnectionId) -> u64 {
        self.first_public_id + connection.0
    }

    /// The connection with that [`public_id`](Self::public_id), if it is one of the name's owner.
    pub fn find_own(&self, player: PlayerId, public_id: u64) -> Option<ConnectionId> {
        let connection = ConnectionId(public_id.checked_sub(self.first_public_id)?);
        let found = self.welcomed.get(&connection)?;
        (found.claimed && found.id == player).then_some(connection)
    }

    pub fn address(&self, connection: ConnectionId) -> PeerAddress {
        self.addresses[&connection]
    }

    pub fn player(&self, connection: ConnectionId) -> &Player {
        self.welcomed.get(&connection).expect("only a welcomed connection seeks, plays or watches")
    }

    pub fn variants(&self, connection: ConnectionId) -> KnownVariants {
        KnownVariants { knows_ultimate: self.knowing_ultimate.contains(&connection) }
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
            && self.knowing_ultimate.is_empty()
            && self.by_player.is_empty()
            && self.owners.is_empty()
            && self.renames.is_empty()
    }

    fn stop_awaiting_hello(&mut self, connection: ConnectionId) {
        if let Some(deadline) = self.awaiting_hello.remove(&connection) {
            self.hello_deadlines.remove(deadline, connection);
        }
    }
}
