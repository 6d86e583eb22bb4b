//! A seek that has been checked.

use std::time::Duration;

use ttt_protocol::Mark;
use ttt_protocol::internal::{Name, room_key};
use ttt_protocol::wire::{Code, Problem, Seek, Variant};

use crate::manager::event::ConnectionId;
use crate::manager::fingerprint::Fingerprint;
use crate::manager::problems::{bad_name, check_move_ms};
use crate::manager::records::Pair;
use crate::manager::room::Room;

#[derive(Clone, Copy, Debug)]
pub struct LobbySeek {
    pub connection: ConnectionId,
    /// The seeker's own.
    pub name: Fingerprint,
    pub variant: Variant,
    pub room: Option<Room>,
    pub opponent: Option<Fingerprint>,
    /// The two friends whose room this is. The seek named nobody, and `opponent` is the seeker's
    /// friend only for as long as the room is theirs.
    pub held_for: Option<Pair>,
    pub side: Option<Mark>,
    pub move_time: Option<Duration>,
    pub standby: bool,
    /// On standby, it is passed over while its connection has this many games.
    pub at_once: Option<u32>,
}

impl LobbySeek {
    pub fn parse(
        seek: &Seek,
        connection: ConnectionId,
        name: Fingerprint,
    ) -> Result<Self, Problem> {
        let refuse = |why: &str| Err(Problem::new(Code::BadMessage, why));
        let standby = seek.standby.unwrap_or(false);
        if let Some(move_ms) = seek.move_ms {
            check_move_ms(move_ms)?;
        }
        if seek.opponent.is_some() && seek.move_ms.is_some() {
            return refuse("a seek for an opponent takes that one's clock; leave out move_ms");
        }
        if seek.opponent.is_some() && seek.house_level().is_some() {
            return refuse("a seek names the house or an opponent; leave one out");
        }
        if seek.at_once.is_some_and(|games| games == 0 || !standby) {
            return refuse("at_once is 1 or more, and goes with standby; mend it, or leave it out");
        }
        let room = room_key(seek.room.as_deref().unwrap_or_default()).map_err(bad_name)?;
        let opponent = seek.opponent.as_deref().map(Name::parse).transpose().map_err(bad_name)?;
        let variant = seek.variant.unwrap_or_default();
        Ok(Self {
            connection,
            name,
            variant,
            room: room.map(|key| Room { variant, name: Fingerprint::of(&key) }),
            opponent: opponent.map(|name| Fingerprint::of(&name.key())),
            held_for: None,
            side: seek.me,
            move_time: seek.move_ms.map(Duration::from_millis),
            standby,
            at_once: seek.at_once,
        })
    }
}
