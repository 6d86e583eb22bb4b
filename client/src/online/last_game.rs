//! The game that a session has played last, and how its rematch stands.

use super::event::Rematch;
use super::seat::HeldSeat;

pub(super) struct LastGame {
    pub seat: HeldSeat,
    pub afterwards: Afterwards,
}

pub(super) enum Afterwards {
    Over(Rematch),
    /// The game goes on without this client, for this reason.
    Abandoned(String),
}

impl LastGame {
    pub fn rematch(&self) -> Rematch {
        match self.afterwards {
            Afterwards::Over(rematch) => rematch,
            Afterwards::Abandoned(_) => Rematch::Off,
        }
    }

    /// The rematch, while it rests on an offer of the server. One with the house needs none.
    pub fn server_offer(&self) -> Option<Rematch> {
        let rematch = self.rematch();
        (self.seat.house.is_none() && rematch != Rematch::Off).then_some(rematch)
    }
}
