//! A seek that has been checked.

use std::time::Duration;

use ttt_protocol::Mark;
use ttt_protocol::wire::GameId;

use crate::manager::event::ConnectionId;
use crate::manager::fingerprint::Fingerprint;
use crate::manager::records::PlayerId;

#[derive(Clone, Copy, Debug)]
pub struct LobbySeek {
    pub connection: ConnectionId,
    /// The seeker's own.
    pub name: Fingerprint,
    pub room: Option<Fingerprint>,
    pub wanted: Wanted,
    pub side: Option<Mark>,
    pub move_time: Option<Duration>,
    pub standby: bool,
    /// On standby, it is passed over while its connection has this many games.
    pub at_once: Option<u32>,
    /// The last game of the friends' series that it asks to go on with.
    pub series: Option<GameId>,
}

/// Whom a seek wants to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Anyone,
    Name(Fingerprint),
    /// The seek named nobody, but is held for this friend for as long as the room is theirs.
    Friend(PlayerId),
}
