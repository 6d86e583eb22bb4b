//! A name, as it plays.

use ttt_protocol::internal::Name;
use ttt_protocol::wire::Kind;

use super::records::PlayerId;

/// Who a connection has said that it is, or one of the house's levels.
#[derive(Clone, Debug)]
pub(super) struct Player {
    pub id: PlayerId,
    pub name: Name,
    pub kind: Kind,
    /// It has shown the name's token. Otherwise it is a guest.
    pub claimed: bool,
}
