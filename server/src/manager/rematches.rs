//! The offers of a rematch that are open, and who has asked for which.

use std::time::Instant;

use rustc_hash::FxHashMap;
use ttt_protocol::Mark;
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::{GameId, Problem, ServerMessage, Status};

use super::deadlines::Deadlines;
use super::event::ConnectionId;
use super::multimap::MultiMap;
use super::offer::{Offer, no_offer};
use super::output::Outputs;
use super::records::GameRecord;
use super::table::Occupant;
use crate::limits;

/// Each offer goes by the number of the game that it follows.
#[derive(Default)]
pub(super) struct Rematches {
    offers: FxHashMap<GameId, Offer>,
    by_connection: MultiMap<ConnectionId, GameId>,
    deadlines: Deadlines<GameId>,
}

/// A rematch that both want.
pub(super) struct Agreed {
    pub after: GameRecord,
    /// The side in that game of the one who has just agreed.
    pub me: Mark,
    pub opponent: Occupant,
}

impl Rematches {
    /// Offers a rematch to the two who have just finished a game.
    pub fn offer(
        &mut self,
        after: &GameRecord,
        occupants: ByMark<Occupant>,
        now: Instant,
        outputs: &mut Outputs,
    ) {
        self.open(after, now);
        for mark in Mark::ALL {
            self.join(after.id, mark, occupants[mark], outputs);
        }
        // A player who is away has left. That closes the offer if no client remains in it.
        if let Some(absent) = occupants.find(|occupant| occupant.is_away()) {
            self.leave(after.id, absent, outputs);
        }
    }

    /// Makes an offer that nobody is in yet. A client must [`join`](Self::join) it at once.
    pub fn open(&mut self, after: &GameRecord, now: Instant) {
        let deadline = now + limits::REMATCH_TIME;
        let sides = ByMark::default();
        let offer = Offer { after: *after, sides, asked_by: None, is_standing: false, deadline };
        self.offers.insert(after.id, offer);
        self.deadlines.insert(deadline, after.id);
    }

    /// Gives a side of an open offer to `occupant`. Another connection that had it is told.
    pub fn join(&mut self, game: GameId, mark: Mark, occupant: Occupant, outputs: &mut Outputs) {
        let offer = self.offers.get_mut(&game).expect("only an open offer is joined");
        if offer.sides[mark] == Some(occupant) {
            return;
        }
        if let Some(replaced) = offer.connection(mark) {
            offer.tell_end(mark, outputs);
            self.by_connection.remove(replaced, game);
        }
        offer.sides[mark] = Some(occupant);
        if let Some(connection) = occupant.connection() {
            self.bound_offers(connection, outputs);
            self.by_connection.insert(connection, game);
        }
    }

    /// Takes a connection's request, and returns the rematch once both sides agree. A request that
    /// `stands_until` some time outlasts the other side's leaving.
    pub fn ask(
        &mut self,
        connection: ConnectionId,
        game: GameId,
        stands_until: Option<Instant>,
        outputs: &mut Outputs,
    ) -> Result<Option<Agreed>, Problem> {
        let offer = self.offers.get_mut(&game).ok_or_else(|| no_offer(game))?;
        let me = offer.side_of(connection).ok_or_else(|| no_offer(game))?;
        match offer.sides[me.other()] {
            Some(Occupant::Client(other)) if offer.asked_by != Some(me.other()) => {
                if offer.asked_by.is_none() {
                    let wish = ServerMessage::opponent_wants_rematch(game, offer.after.variant());
                    outputs.send(other, wish);
                }
            }
            // The other side has asked too, or is the house, which always agrees.
            Some(opponent) => return Ok(Some(Agreed { after: offer.after, me, opponent })),
            None => {
                outputs.send(connection, ServerMessage::opponent(game, Status::Left));
                if stands_until.is_none() {
                    return Ok(None);
                }
            }
        }
        offer.asked_by = Some(me);
        if let Some(deadline) = stands_until {
            self.deadlines.remove(offer.deadline, game);
            self.deadlines.insert(deadline, game);
            offer.deadline = deadline;
            offer.is_standing = true;
        }
        Ok(None)
    }

    pub fn is_open(&self, game: GameId) -> bool {
        self.offers.contains_key(&game)
    }

    /// The game that an open offer follows.
    pub fn finished_game(&self, game: GameId) -> Option<&GameRecord> {
        self.offers.get(&game).map(|offer| &offer.after)
    }

    /// Who has a side of an offer, if that is open and the side has not left.
    pub fn occupant(&self, game: GameId, mark: Mark) -> Option<Occupant> {
        self.offers.get(&game)?.sides[mark]
    }

    /// The side that has asked for a rematch, and its connection.
    pub fn asker(&self, game: GameId) -> Option<(Mark, ConnectionId)> {
        let offer = self.offers.get(&game)?;
        let mark = offer.asked_by?;
        Some((mark, offer.connection(mark).expect("a request leaves with its connection")))
    }

    pub fn decline_all(&mut self, connection: ConnectionId, outputs: &mut Outputs) {
        while self.by_connection.count(connection) > 0 {
            self.decline_oldest(connection, outputs);
        }
    }

    /// Ends an offer if it is open, and tells its connections, other than the `untold`.
    pub fn end(&mut self, game: GameId, untold: &[Option<ConnectionId>], outputs: &mut Outputs) {
        let Some(offer) = self.offers.get(&game) else { return };
        for mark in Mark::ALL {
            if !untold.contains(&offer.connection(mark)) {
                offer.tell_end(mark, outputs);
            }
        }
        self.close(game);
    }

    /// Call it when a series ends. Any other offer has less than a minute left.
    pub fn end_if_standing(&mut self, game: GameId, outputs: &mut Outputs) {
        if self.offers.get(&game).is_some_and(|offer| offer.is_standing) {
            self.end(game, &[], outputs);
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.deadlines.next()
    }

    /// Ends every offer whose time is over.
    pub fn expire(&mut self, now: Instant, outputs: &mut Outputs) {
        while let Some(game) = self.deadlines.pop_due(now) {
            self.end(game, &[], outputs);
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.offers.is_empty() && self.by_connection.is_empty()
    }

    fn close(&mut self, game: GameId) {
        let offer = self.offers.remove(&game).expect("an offer is closed once");
        self.deadlines.remove(offer.deadline, game);
        for connection in Mark::ALL.into_iter().filter_map(|mark| offer.connection(mark)) {
            self.by_connection.remove(connection, game);
        }
    }

    /// A client on standby never seeks again, so nothing else would bound its offers.
    fn bound_offers(&mut self, connection: ConnectionId, outputs: &mut Outputs) {
        if self.by_connection.count(connection) >= limits::PER_CONNECTION {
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
        let opponent = offer.connection(mark.other());
        if let Some(opponent) = opponent {
            outputs.send(opponent, ServerMessage::opponent(game, Status::Left));
        }
        if !offer.is_standing {
            offer.asked_by = None;
        }
        let ends_standing_request = offer.asked_by == Some(mark);
        if opponent.is_none() || ends_standing_request {
            self.close(game);
        }
    }
}
