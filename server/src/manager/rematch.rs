//! After a game with a human in it: the same two again, with sides swapped.

use std::time::Instant;

use ttt_protocol::Mark;
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::{GameId, Kind, ServerMessage, Status};

use super::alarms::Alarm;
use super::table::Occupant;
use super::{ConnId, Handled, Manager, Sitter, unknown_game};
use crate::limits;

/// It lasts until the rematch starts, no client is left in it, or its time is over.
pub(super) struct Offer {
    /// `None` for a side that has left.
    sides: ByMark<Option<Occupant>>,
    asked_by: Option<Mark>,
    deadline: Instant,
}

impl Offer {
    fn conn(&self, mark: Mark) -> Option<ConnId> {
        if let Some(Occupant::Client(conn)) = self.sides[mark] { Some(conn) } else { None }
    }

    fn side_of(&self, conn: ConnId) -> Option<Mark> {
        self.sides.find(|&side| side == Some(Occupant::Client(conn)))
    }
}

impl Manager {
    pub(super) fn offer_rematch(
        &mut self,
        game: GameId,
        sitters: ByMark<Sitter>,
        occupants: ByMark<Occupant>,
    ) {
        if sitters.find(|sitter| sitter.kind == Kind::Human).is_none() {
            return;
        }
        let deadline = self.now.instant + limits::REMATCH_TIME;
        let sides = ByMark::from_fn(|mark| Some(occupants[mark]));
        self.offers.insert(game, Offer { sides, asked_by: None, deadline });
        self.alarms.set(deadline, Alarm::Offer(game));

        for mark in Mark::ALL {
            match occupants[mark] {
                Occupant::Client(conn) => self.remember_offer(conn, game),
                Occupant::Away { .. } => self.leave_offer(game, mark),
                Occupant::House(_) => {}
            }
        }
    }

    pub(super) fn rematch(&mut self, conn: ConnId, game: GameId) -> Handled {
        let refused = || unknown_game(game, "offers you no rematch; seek a new game");
        let offer = self.offers.get_mut(&game).ok_or_else(refused)?;
        let me = offer.side_of(conn).ok_or_else(refused)?;
        match offer.sides[me.other()] {
            None => self.out.send(conn, ServerMessage::opponent(game, Status::Left)),
            Some(Occupant::Client(opponent)) if offer.asked_by != Some(me.other()) => {
                if offer.asked_by.replace(me).is_none() {
                    self.out.send(opponent, ServerMessage::opponent(game, Status::WantsRematch));
                }
            }
            Some(rival) => {
                for conn in Mark::ALL.map(|mark| offer.conn(mark)).into_iter().flatten() {
                    self.check_room(conn).map_err(|problem| problem.about(game))?;
                }
                self.remove_offer(game);
                self.start_between(conn, Some(me.other()), rival);
            }
        }
        Ok(())
    }

    pub(super) fn decline_offers(&mut self, conn: ConnId) {
        let Some(client) = self.clients.get_mut(&conn) else { return };
        for game in std::mem::take(&mut client.offers) {
            self.decline_offer(conn, game);
        }
    }

    pub(super) fn expire_offer(&mut self, game: GameId) {
        let Some(offer) = self.remove_offer(game) else { return };
        // If a side had left, the other has been told.
        if offer.sides.find(Option::is_none).is_none() {
            for conn in Mark::ALL.into_iter().filter_map(|mark| offer.conn(mark)) {
                self.out.send(conn, ServerMessage::opponent(game, Status::Left));
            }
        }
    }

    /// A client on standby never seeks again, so nothing else would bound its offers.
    fn remember_offer(&mut self, conn: ConnId, game: GameId) {
        let Some(client) = self.clients.get_mut(&conn) else { return };
        client.offers.insert(game);
        if client.offers.len() > limits::PER_CONNECTION
            && let Some(oldest) = client.offers.pop_first()
        {
            self.decline_offer(conn, oldest);
        }
    }

    fn decline_offer(&mut self, conn: ConnId, game: GameId) {
        if let Some(mark) = self.offers.get(&game).and_then(|offer| offer.side_of(conn)) {
            self.leave_offer(game, mark);
        }
    }

    fn leave_offer(&mut self, game: GameId, mark: Mark) {
        let Some(offer) = self.offers.get_mut(&game) else { return };
        offer.sides[mark] = None;
        match offer.conn(mark.other()) {
            Some(opponent) => self.out.send(opponent, ServerMessage::opponent(game, Status::Left)),
            None => _ = self.remove_offer(game),
        }
    }

    fn remove_offer(&mut self, game: GameId) -> Option<Offer> {
        let offer = self.offers.remove(&game)?;
        self.alarms.clear(offer.deadline, Alarm::Offer(game));
        for conn in Mark::ALL.into_iter().filter_map(|mark| offer.conn(mark)) {
            self.clients.entry(conn).and_modify(|client| _ = client.offers.remove(&game));
        }
        Some(offer)
    }
}
