//! One game on the server: its referee, its two seats and its watchers.

use std::collections::BTreeSet;
use std::time::{Duration, Instant, SystemTime};

use ttt_protocol::Mark;
use ttt_protocol::internal::tournament::MoveTimes;
use ttt_protocol::internal::{AnyLevel, ByMark, Referee};
use ttt_protocol::wire::{GameId, Reason, Variant};

use super::event::ConnectionId;
use super::player::Player;
use super::records::{GameRecord, SeatRecord, Setup};
use super::tournament_record::TournamentCode;

/// Anyone may read a table. Only `Tables` can change one, since it lends none mutably.
pub(super) struct Table {
    pub id: GameId,
    pub setup: Setup,
    pub started_at: SystemTime,
    /// Only in a series.
    pub ended_at: Option<SystemTime>,
    pub referee: Referee,
    pub seats: ByMark<TableSeat>,
    pub watchers: BTreeSet<ConnectionId>,
    /// Only in a tournament, and only of the moves since the server has started.
    pub move_times: ByMark<MoveTimes>,
}

pub(super) struct TableSeat {
    pub player: Player,
    /// This name's game before this one.
    pub previous: Option<GameId>,
    pub occupant: Occupant,
}

/// Who makes the moves of a seat just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occupant {
    Client(ConnectionId),
    House(AnyLevel),
    /// Nobody does, and the seat is kept until then.
    Away {
        until: Instant,
    },
}

impl Occupant {
    pub fn connection(self) -> Option<ConnectionId> {
        match self {
            Self::Client(connection) => Some(connection),
            Self::House(_) | Self::Away { .. } => None,
        }
    }

    /// Whether it is a level that must search for its moves.
    pub fn searches(self) -> bool {
        matches!(self, Self::House(level) if level.playouts().is_some())
    }

    pub fn is_away(self) -> bool {
        self.kept_until().is_some()
    }

    fn kept_until(self) -> Option<Instant> {
        match self {
            Self::Away { until } => Some(until),
            Self::Client(_) | Self::House(_) => None,
        }
    }
}

impl Table {
    pub fn new(
        id: GameId,
        seats: ByMark<TableSeat>,
        setup: Setup,
        referee: Referee,
        started_at: SystemTime,
    ) -> Self {
        Self {
            id,
            setup,
            started_at,
            ended_at: None,
            referee,
            seats,
            watchers: BTreeSet::new(),
            move_times: ByMark::default(),
        }
    }

    pub fn variant(&self) -> Variant {
        self.referee.moves().variant()
    }

    pub fn is_searched(&self) -> bool {
        self.occupants().into_iter().any(Occupant::searches)
    }

    /// Whether the clock has run out while the house searches.
    pub fn is_house_late(&self, now: Instant) -> bool {
        let searches = |mark| self.seats[mark].occupant.searches();
        self.referee.side_to_move().is_some_and(searches)
            && self.referee.deadline().is_some_and(|deadline| deadline <= now)
    }

    pub fn occupants(&self) -> ByMark<Occupant> {
        self.seats.as_ref().map(|seat| seat.occupant)
    }

    pub fn side_of(&self, connection: ConnectionId) -> Option<Mark> {
        self.seats.find(|seat| seat.occupant == Occupant::Client(connection))
    }

    pub fn is_over(&self) -> bool {
        self.referee.ending().is_some()
    }

    /// The time left to the side to move, while its clock runs.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        self.referee.turn(now)?.time
    }

    /// For how long the side to move has been thinking. Only a tournament wants to know.
    pub fn time_taken_in_tournament(&self, now: Instant) -> Option<Duration> {
        self.setup.tournament?;
        Some(self.setup.move_time?.saturating_sub(self.time_left(now)?))
    }

    /// For how long a seat is still kept, if its player is away.
    pub fn grace_left(&self, mark: Mark, now: Instant) -> Option<Duration> {
        self.seats[mark].occupant.kept_until().map(|until| until.saturating_duration_since(now))
    }

    /// When the clock or a grace runs out, whichever is first.
    pub fn deadline(&self) -> Option<Instant> {
        if self.is_over() {
            return None;
        }
        let graces = self.occupants().into_iter().filter_map(Occupant::kept_until);
        graces.chain(self.referee.deadline()).min()
    }

    /// Ends the game if its deadline has passed. `is_paused` tells whether a tournament is.
    pub fn expire(&mut self, now: Instant, is_paused: impl Fn(TournamentCode) -> bool) {
        let Some(deadline) = self.deadline().filter(|&deadline| deadline <= now) else { return };
        let are_both_away = self.occupants().into_iter().all(Occupant::is_away);
        if are_both_away && self.setup.tournament.is_some_and(is_paused) {
            // It was the room's network that went away, so the game is played anew.
            self.referee.abort();
            return;
        }
        match self.seats.find(|seat| seat.occupant.kept_until() == Some(deadline)) {
            // It was the server that went away, and nobody loses by that.
            Some(_) if self.referee.is_paused() => self.referee.abort(),
            Some(absent) => self.referee.forfeit(absent, Reason::Disconnected),
            None => self.referee.expire(now),
        }
    }

    pub fn record(&self) -> GameRecord {
        let seats = self.seats.as_ref().map(|seat| SeatRecord {
            player: seat.player.id,
            kind: seat.player.kind,
            claimed: seat.player.claimed,
            previous: seat.previous,
        });
        GameRecord {
            id: self.id,
            seats,
            setup: self.setup,
            started_at: self.started_at,
            ended_at: self.ended_at,
            moves: self.referee.moves(),
            ending: self.referee.ending(),
        }
    }
}
