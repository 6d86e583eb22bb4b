//! One game on the server: the referee, and who sits and stands around it.

use std::collections::BTreeSet;
use std::time::{Duration, Instant, SystemTime};

use ttt_protocol::internal::{ByMark, Name, Referee, Terms};
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::{
    GameId, Invitation, Kind, Position, Profile, Reason, ServerMessage, Start,
};
use ttt_protocol::{Mark, Moves};

use super::accounts::Accounts;
use super::{ConnId, Game, PlayerId, Sitter, Times};
use crate::limits;

/// Who a connection has said that it is.
#[derive(Clone, Debug)]
pub(super) struct Player {
    pub id: PlayerId,
    pub name: Name,
    pub kind: Kind,
    /// It has shown the name's token. Otherwise it is a guest.
    pub claimed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occupant {
    Client(ConnId),
    House(Level),
    /// The seat is kept until then.
    Away {
        until: Instant,
    },
}

pub(super) struct Seat {
    pub player: Player,
    pub previous: Option<GameId>,
    pub occupant: Occupant,
}

pub(super) struct Table {
    id: GameId,
    started_at: SystemTime,
    pub referee: Referee,
    pub seats: ByMark<Seat>,
    pub watchers: BTreeSet<ConnId>,
    /// When its alarm is set for.
    pub alarm: Option<Instant>,
    /// Whether the store has its row.
    pub stored: bool,
}

impl Seat {
    pub fn conn(&self) -> Option<ConnId> {
        if let Occupant::Client(conn) = self.occupant { Some(conn) } else { None }
    }

    pub fn kept_until(&self) -> Option<Instant> {
        if let Occupant::Away { until } = self.occupant { Some(until) } else { None }
    }

    pub fn sitter(&self) -> Sitter {
        let Player { id, kind, claimed, .. } = self.player;
        Sitter { player: id, kind, claimed, previous: self.previous }
    }
}

impl Table {
    pub fn new(
        id: GameId,
        seats: ByMark<Seat>,
        moves: Moves,
        started_at: SystemTime,
        times: Times,
    ) -> Self {
        let move_time = ByMark::from_fn(|mark| match seats[mark].player.kind {
            Kind::Human => Some(times.human_move),
            _ => Some(times.bot_move),
        });
        let referee = Referee::new(moves, Terms { move_time, tries: limits::TRIES });
        Self {
            id,
            started_at,
            referee,
            seats,
            watchers: BTreeSet::new(),
            alarm: None,
            stored: false,
        }
    }

    pub fn side_of(&self, conn: ConnId) -> Option<Mark> {
        self.seats.find(|seat| seat.conn() == Some(conn))
    }

    pub fn is_over(&self) -> bool {
        self.referee.ending().is_some()
    }

    /// When the clock or a grace runs out, whichever is first.
    pub fn deadline(&self) -> Option<Instant> {
        let ends = [self.referee.deadline(), self.seats.x.kept_until(), self.seats.o.kept_until()];
        ends.into_iter().flatten().min().filter(|_| !self.is_over())
    }

    /// Ends the game if its deadline has passed.
    pub fn expire(&mut self, now: Instant) {
        let Some(deadline) = self.deadline().filter(|&deadline| deadline <= now) else { return };
        match self.seats.find(|seat| seat.kept_until() == Some(deadline)) {
            // It was the server that went away, and nobody loses by that.
            Some(_) if self.referee.is_paused() => self.referee.abort(),
            Some(absent) => self.referee.forfeit(absent, Reason::Disconnected),
            None => self.referee.expire(now),
        }
    }

    pub fn record(&self) -> Game {
        Game {
            id: self.id,
            sitters: ByMark::from_fn(|mark| self.seats[mark].sitter()),
            started_at: self.started_at,
            moves: self.referee.moves(),
            ending: self.referee.ending(),
        }
    }

    pub fn profiles(&self, accounts: &Accounts) -> ByMark<Profile> {
        ByMark::from_fn(|mark| accounts.profile(&self.seats[mark].player))
    }

    pub fn start(&self, me: Mark, accounts: &Accounts) -> ServerMessage {
        let opponent = accounts.profile(&self.seats[me.other()].player);
        ServerMessage::Start(Start::new(self.id, me, opponent, self.referee.moves().board()))
    }

    /// The time left to the side to move, while its clock runs.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        self.referee.turn(now)?.time
    }

    pub fn invitation(&self, now: Instant) -> Option<Invitation> {
        Invitation::new(self.id, self.referee.moves().board(), self.time_left(now)?)
    }

    pub fn position(&self, accounts: &Accounts, now: Instant) -> ServerMessage {
        let (profiles, moves) = (self.profiles(accounts), self.referee.moves());
        ServerMessage::Position(Position::new(self.id, profiles, moves, self.time_left(now)))
    }
}
