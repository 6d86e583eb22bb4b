//! A name, as it plays.

use ttt_protocol::internal::Name;
use ttt_protocol::wire::Kind;

use super::fingerprint::Fingerprint;
use super::player_id::PlayerId;

/// Who a connection has said that it is, or one of the house's levels.
#[derive(Clone, Debug)]
pub(super) struct Player {
    pub id: PlayerId,
    pub name: Name,
    /// Of the name, for the seeks that ask for it.
    pub fingerprint: Fingerprint,
    pub kind: Kind,
    /// It has shown the name's token. Otherwise it is a guest.
    pub claimed: bool,
}

impl Player {
    pub fn new(id: PlayerId, name: Name, kind: Kind, claimed: bool) -> Self {
        Self { id, fingerprint: Fingerprint::of(&name.key()), name, kind, claimed }
    }

    pub fn rename(&mut self, name: &Name) {
        *self = Self::new(self.id, name.clone(), self.kind, self.claimed);
    }

    /// Whether it is a human with a claimed name.
    pub fn is_known_person(&self) -> bool {
        self.claimed && self.kind == Kind::Human
    }
}
