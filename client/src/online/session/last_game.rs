//! The game that a session has played last, and its rematch.

use ttt_protocol::wire::{ClientMessage, GameId, Kind, Seek};

use super::event::{Rematch, SessionEvent};
use super::output::Output;
use super::seat::HeldSeat;
use super::seeking::Seeking;

pub(super) struct LastGame {
    pub seat: HeldSeat,
    pub rematch: Rematch,
    /// Why the game goes on without this client, if it did not end.
    pub abandoned: Option<String>,
    /// This side has asked at some time, whatever has been heard since.
    pub has_asked: bool,
    basis: Basis,
    /// Until the pong, an `unknown_game` answers a move or a resignation that crossed the end.
    awaits_pong: bool,
}

/// What a rematch rests on.
#[derive(PartialEq)]
pub(super) enum Basis {
    /// The server's offer, which ends with `left` or with the connection.
    Offer,
    /// A person's series, which outlasts both.
    Series,
    /// The house is asked, so that the series goes on. If that is refused, it is sought.
    HouseAsked(Seek),
    /// The house is sought anew, which is always possible.
    HouseSought(Seek),
}

impl LastGame {
    /// `is_offered` if the server has made this connection an offer.
    pub fn over(seat: HeldSeat, basis: Basis, is_offered: bool) -> Self {
        let is_possible = is_offered || basis != Basis::Offer;
        let rematch = if is_possible { Rematch::Possible } else { Rematch::Off };
        Self { seat, rematch, abandoned: None, has_asked: false, basis, awaits_pong: false }
    }

    pub fn abandoned(seat: HeldSeat, why: String) -> Self {
        Self { abandoned: Some(why), ..Self::over(seat, Basis::Offer, false) }
    }

    pub fn id(&self) -> GameId {
        self.seat.game.id
    }

    /// A late move and a rematch are refused with the same code. Replies keep their order, so a
    /// ping between the two tells them apart.
    pub fn expect_late_refusals(&mut self, output: &mut Output) {
        if matches!(self.basis, Basis::Series | Basis::HouseAsked(_)) {
            self.awaits_pong = true;
            output.send(ClientMessage::Ping);
        }
    }

    pub fn on_pong(&mut self) {
        self.awaits_pong = false;
    }

    pub fn ask(&mut self, seeking: &mut Seeking, output: &mut Output) {
        self.rematch = Rematch::WeAsked;
        self.has_asked = true;
        match &self.basis {
            Basis::Offer | Basis::HouseAsked(_) => output.send(ClientMessage::rematch(self.id())),
            Basis::Series => output.send(ClientMessage::standing_rematch(self.id())),
            Basis::HouseSought(seek) => seeking.seek(seek.clone(), output),
        }
    }

    pub fn on_wanted(&mut self, output: &mut Output) {
        let revives = self.rematch == Rematch::Off && self.basis == Basis::Series;
        if self.rematch == Rematch::Possible || revives {
            self.announce(Rematch::TheyAsked, output);
        }
    }

    pub fn on_opponent_left(&mut self, output: &mut Output) {
        let is_person = self.seat.opponent().kind == Kind::Human;
        let rematch = match (&self.basis, self.rematch) {
            (Basis::Series, Rematch::TheyAsked) => Rematch::Possible,
            (Basis::Series, Rematch::WeAsked) if is_person => Rematch::Standing,
            (Basis::Series, Rematch::WeAsked) | (Basis::Offer, _) => Rematch::Off,
            (_, unchanged) => unchanged,
        };
        self.announce(rematch, output);
    }

    pub fn on_opponent_back(&mut self, output: &mut Output) {
        if self.rematch == Rematch::Standing {
            self.announce(Rematch::WeAsked, output);
        }
    }

    /// The server has answered `unknown_game`. An offer needs no such answer, as `left` ends it.
    pub fn on_unknown(&mut self, seeking: &mut Seeking, output: &mut Output) {
        if self.awaits_pong || !self.rematch.awaits_answer() {
            return;
        }
        match self.basis {
            Basis::Series => self.announce(Rematch::Off, output),
            Basis::HouseAsked(_) => self.seek_house_instead(seeking, output),
            Basis::Offer | Basis::HouseSought(_) => {}
        }
    }

    /// One of the server's limits is in the way. In a series it may have passed at the next try.
    pub fn on_limit(&mut self, why: String, seeking: &mut Seeking, output: &mut Output) {
        match self.basis {
            Basis::Offer => self.announce(Rematch::Off, output),
            Basis::Series => {
                output.tell(SessionEvent::Warning(why));
                self.announce(Rematch::Possible, output);
            }
            Basis::HouseAsked(_) => self.seek_house_instead(seeking, output),
            Basis::HouseSought(_) => {}
        }
    }

    pub fn on_house_busy(&mut self, output: &mut Output) {
        self.announce(Rematch::Possible, output);
    }

    pub fn on_connection_lost(&mut self, output: &mut Output) {
        self.awaits_pong = false;
        match (&self.basis, self.rematch) {
            // If the offer was taken, its game may have started.
            (Basis::Offer, Rematch::WeAsked) => {}
            (Basis::Offer, _) => self.announce(Rematch::Off, output),
            // A request that still stands is told again after the next welcome.
            (_, Rematch::TheyAsked) => self.rematch = Rematch::Possible,
            _ => {}
        }
    }

    /// No game has started while the connection was lost, and the new one knows of no request.
    pub fn on_new_connection(
        &mut self,
        keeps_series: bool,
        seeking: &mut Seeking,
        output: &mut Output,
    ) {
        match self.basis {
            Basis::Series | Basis::HouseAsked(_) if keeps_series => {
                if self.rematch.awaits_answer() {
                    self.ask(seeking, output);
                }
            }
            Basis::Offer | Basis::Series => self.announce(Rematch::Off, output),
            Basis::HouseAsked(_) => self.seek_house_instead(seeking, output),
            Basis::HouseSought(_) => {}
        }
    }

    fn seek_house_instead(&mut self, seeking: &mut Seeking, output: &mut Output) {
        if let Basis::HouseAsked(seek) = &self.basis {
            self.basis = Basis::HouseSought(seek.clone());
            if self.rematch.awaits_answer() {
                self.ask(seeking, output);
            }
        }
    }

    /// Tells the front end, if the rematch stands differently now.
    fn announce(&mut self, rematch: Rematch, output: &mut Output) {
        if self.rematch != rematch {
            self.rematch = rematch;
            output.tell(SessionEvent::Rematch(rematch));
        }
    }
}
