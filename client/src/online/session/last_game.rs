//! The game that a session has played last, and its rematch.
//!
//! A rematch with a person or a bot rests on the server's offer, which can lapse. The house is
//! simply sought anew, so a rematch with it is always possible.

use ttt_protocol::wire::{GameId, Seek};

use super::event::{Rematch, SessionEvent};
use super::output::Output;
use super::seat::HeldSeat;

pub(super) struct LastGame {
    pub seat: HeldSeat,
    pub rematch: Rematch,
    /// Why the game goes on without this client, if it did not end.
    pub abandoned: Option<String>,
}

impl LastGame {
    pub fn over(seat: HeldSeat, rematch: Rematch) -> Self {
        Self { seat, rematch, abandoned: None }
    }

    pub fn abandoned(seat: HeldSeat, why: String) -> Self {
        Self { seat, rematch: Rematch::Off, abandoned: Some(why) }
    }

    pub fn id(&self) -> GameId {
        self.seat.game.id
    }

    /// Whether there is an offer of the server, which can still lapse.
    pub fn has_offer(&self) -> bool {
        self.seat.house.is_none() && self.rematch != Rematch::Off
    }

    /// Whether this side has taken the offer, so that a game may start at any moment.
    pub fn awaits_answer(&self) -> bool {
        self.has_offer() && self.rematch == Rematch::WeAsked
    }

    /// The seek for the same level with sides swapped, if the opponent was the house.
    pub fn house_seek(&self) -> Option<Seek> {
        let mut seek = Seek::default();
        seek.house = Some(self.seat.house?);
        seek.me = Some(self.seat.me.other());
        Some(seek)
    }

    /// Changes how the rematch stands, and tells the front end.
    pub fn announce(&mut self, rematch: Rematch, output: &mut Output) {
        self.rematch = rematch;
        output.tell(SessionEvent::Rematch(rematch));
    }
}
