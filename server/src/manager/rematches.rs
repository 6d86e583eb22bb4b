//! The offers of a rematch that are open, and who has asked for which.

use std::time::Instant;

use rustc_hash::FxHashMap;
use ttt_protocol::Mark;
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::{GameId, Problem, ServerMessage, Status};

use super::deadlines::Deadlines;
use super::event::ConnectionId;
use super::multimap::MultiMap;
use super::output::Outputs;
use super::problems::unknown_game;
use super::table::Occupant;
use crate::limits;

/// Each offer goes by the number of the game that it follows.
pub(super) struct Rematches {
    offers: FxHashMap<GameId, Offer>,
    by_connection: MultiMap<ConnectionId, GameId>,
    deadlines: Deadlines<GameId>,
}

/// It lasts until the rematch starts, no client is left in it, or its time is over.
struct Offer {
    /// As they sat in the finished game, or `None` for a side that has left.
    sides: ByMark<Option<Occupant>>,
    asked_by: Option<Mark>,
    deadline: Instant,
}

impl Offer {
    fn connection(&self, mark: Mark) -> Option<ConnectionId> {
        self.sides[mark]?.connection()
    }

    fn connections(&self) -> impl Iterator<Item = ConnectionId> + use<> {
        self.sides.into_iter().flatten().filter_map(Occupant::connection)
    }

    fn side_of(&self, connection: ConnectionId) -> Option<Mark> {
        self.sides.find(|&side| side == Some(Occupant::Client(connection)))
    }
}

impl Rematches {
    pub fn new() -> Self {
        Self {
            offers: FxHashMap::default(),
            by_connection: MultiMap::new(),
            deadlines: Deadlines::new(),
        }
    }

    /// Offers a rematch to the two who have just finished `game`.
    pub fn offer(
        &mut self,
        game: GameId,
        occupants: ByMark<Occupant>,
        now: Instant,
        outputs: &mut Outputs,
    ) {
        let deadline = now + limits::REMATCH_TIME;
        let offer = Offer { sides: occupants.map(Some), asked_by: None, deadline };
        for connection in offer.connections() {
            self.by_connection.insert(connection, game);
        }
        self.offers.insert(game, offer);
        self.deadlines.insert(deadline, game);

        // A player who is away has left. That closes the offer if no client remains in it.
        if let Some(absent) = occupants.find(|occupant| occupant.is_away()) {
            self.leave(game, absent, outputs);
        }
        for connection in occupants.into_iter().filter_map(Occupant::connection) {
            self.bound_offers(connection, outputs);
        }
    }

    /// Takes a connection's request. Once both sides agree, it returns them as they sat before.
    pub fn ask(
        &mut self,
        connection: ConnectionId,
        game: GameId,
        outputs: &mut Outputs,
    ) -> Result<Option<ByMark<Occupant>>, Problem> {
        let no_offer = || unknown_game(game, "offers you no rematch; seek a new game");
        let offer = self.offers.get_mut(&game).ok_or_else(no_offer)?;
        let me = offer.side_of(connection).ok_or_else(no_offer)?;
        let Some(opponent) = offer.sides[me.other()] else {
            outputs.send(connection, ServerMessage::opponent(game, Status::Left));
            return Ok(None);
        };
        // The house always agrees.
        if let Occupant::Client(other) = opponent
            && offer.asked_by != Some(me.other())
        {
            if offer.asked_by.is_none() {
                outputs.send(other, ServerMessage::opponent(game, Status::WantsRematch));
            }
            offer.asked_by = Some(me);
            return Ok(None);
        }
        Ok(Some(ByMark::seen_from(me, Occupant::Client(connection), opponent)))
    }

    pub fn is_asked_for(&self, game: GameId) -> bool {
        self.offers.get(&game).is_some_and(|offer| offer.asked_by.is_some())
    }

    pub fn decline_all(&mut self, connection: ConnectionId, outputs: &mut Outputs) {
        while self.by_connection.count(connection) > 0 {
            self.decline_oldest(connection, outputs);
        }
    }

    /// Ends an offer without a word, as when its rematch starts.
    pub fn close(&mut self, game: GameId) {
        let offer = self.offers.remove(&game).expect("an offer is closed once");
        self.deadlines.remove(offer.deadline, game);
        for connection in offer.connections() {
            self.by_connection.remove(connection, game);
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.deadlines.next()
    }

    /// Ends every offer whose time is over.
    pub fn expire(&mut self, now: Instant, outputs: &mut Outputs) {
        while let Some(game) = self.deadlines.pop_due(now) {
            let offer = &self.offers[&game];
            // If one side has left, the other has been told already.
            if offer.sides.x.is_some() && offer.sides.o.is_some() {
                for connection in offer.connections() {
                    outputs.send(connection, ServerMessage::opponent(game, Status::Left));
                }
            }
            self.close(game);
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.offers.is_empty() && self.by_connection.is_empty()
    }

    /// A client on standby never seeks again, so nothing else would bound its offers.
    fn bound_offers(&mut self, connection: ConnectionId, outputs: &mut Outputs) {
        if self.by_connection.count(connection) > limits::PER_CONNECTION {
            self.decline_oldest(connection, outputs);
        }
    }

    fn decline_oldest(&mut self, connection: ConnectionId, outputs: &mut Outputs) {
        let game = self.by_connection.first(connection).expect("the connection has an offer");
        let mark = self.offers[&game].side_of(connection).expect("the index follows the offers");
        self.leave(game, mark, outputs);
    }

    fn leave(&mut self, game: GameId, mark: Mark, outputs: &mut Outputs) {
        let offer = self.offers.get_mut(&game).expect("only an open offer is left");
        if let Some(connection) = offer.connection(mark) {
            self.by_connection.remove(connection, game);
        }
        offer.sides[mark] = None;
        match offer.connection(mark.other()) {
            Some(opponent) => outputs.send(opponent, ServerMessage::opponent(game, Status::Left)),
            None => self.close(game),
        }
    }
}
