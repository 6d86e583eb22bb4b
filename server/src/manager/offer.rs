//! The offer of one rematch.

use std::time::Instant;

use ttt_protocol::Mark;
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::{GameId, Problem, ServerMessage, Status};

use super::event::ConnectionId;
use super::output::Outputs;
use super::problems::unknown_game;
use super::records::GameRecord;
use super::table::Occupant;

/// It lasts until the rematch starts, no client is left in it, or its time is over.
pub(super) struct Offer {
    pub after: GameRecord,
    /// By the sides of the finished game, with `None` for one that has left.
    pub sides: ByMark<Option<Occupant>>,
    pub asked_by: Option<Mark>,
    /// The request stands though the other side leaves, until the series lapses.
    pub is_standing: bool,
    pub deadline: Instant,
}

impl Offer {
    pub fn connection(&self, mark: Mark) -> Option<ConnectionId> {
        self.sides[mark]?.connection()
    }

    pub fn side_of(&self, connection: ConnectionId) -> Option<Mark> {
        self.sides.find(|&side| side == Some(Occupant::Client(connection)))
    }

    /// Tells the connection that has a side that the offer is over for it.
    pub fn tell_end(&self, mark: Mark, outputs: &mut Outputs) {
        let Some(connection) = self.connection(mark) else { return };
        let game = self.after.id;
        // To a request that stands, `left` would not say that it is over.
        if self.is_standing && self.asked_by == Some(mark) {
            outputs.send_error(connection, no_offer(game));
        }
        // If the other side has left, this one has been told already.
        if self.sides[mark.other()].is_some() {
            outputs.send(connection, ServerMessage::opponent(game, Status::Left));
        }
    }
}

pub(super) fn no_offer(game: GameId) -> Problem {
    unknown_game(game, "offers you no rematch; seek a new game")
}
