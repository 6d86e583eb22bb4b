//! Where friends meet.

use ttt_protocol::wire::Variant;

use super::fingerprint::Fingerprint;

/// Each variant has rooms of its own, so all that happens in a room is of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Room {
    pub variant: Variant,
    pub name: Fingerprint,
}
