//! From a seek to the start of a game.

use rand::RngExt;
use ttt_protocol::internal::{ByMark, room_key};
use ttt_protocol::wire::{Code, Problem, Seek, ServerMessage};
use ttt_protocol::{Mark, Moves};

use super::event::bad_name;
use super::lobby::{Queue, Wish};
use super::table::{Occupant, Seat, Table};
use super::{ConnId, Handled, Manager};
use crate::limits;

impl Manager {
    pub(super) fn seek(&mut self, conn: ConnId, seek: &Seek) -> Handled {
        let room = room_key(seek.room.as_deref().unwrap_or_default()).map_err(bad_name)?;
        self.check_room(conn)?;
        if self.tables.len() + self.lobby.len() >= limits::PER_SERVER {
            let why = format!("the server holds {} seeks and games; try later", limits::PER_SERVER);
            return Err(Problem::new(Code::Limit, why));
        }
        self.decline_offers(conn);

        if let Some(level) = seek.house {
            self.start_between(conn, seek.me, Occupant::House(level));
            return Ok(());
        }
        let queue = Queue { side: seek.me, standby: seek.standby.unwrap_or(false) };
        let wish = Wish { conn, room, queue };
        if queue.standby {
            self.lobby.add(wish.clone());
            if !self.pair_standby(&wish) {
                self.out.send(conn, ServerMessage::Waiting);
            }
        } else if !self.pair(&wish) {
            self.lobby.add(wish);
            self.out.send(conn, ServerMessage::Waiting);
        }
        Ok(())
    }

    pub(super) fn cancel(&mut self, conn: ConnId) {
        self.lobby.withdraw(conn);
        self.decline_offers(conn);
        self.out.send(conn, ServerMessage::Cancelled);
    }

    /// Lets standby seeks that were passed over serve those who have waited since.
    pub(super) fn pair_relieved(&mut self) {
        while let Some(conn) = self.relieved.pop() {
            for wish in self.lobby.recall(conn) {
                self.pair_standby(&wish);
            }
        }
    }

    /// Whether it started any game.
    fn pair_standby(&mut self, wish: &Wish) -> bool {
        let mut paired = false;
        while self.has_room(wish.conn) && self.pair(wish) {
            paired = true;
        }
        paired
    }

    /// Whether it started a game.
    fn pair(&mut self, wish: &Wish) -> bool {
        let place = loop {
            match self.lobby.find_rival(wish) {
                Some(full) if full.standby && !self.has_room(full.conn) => {
                    self.lobby.bench(full.conn);
                }
                place => break place,
            }
        };
        let Some(rival) = place.and_then(|place| self.lobby.serve(place)) else { return false };
        let side = wish.queue.side.or(rival.queue.side.map(Mark::other));
        self.start_between(wish.conn, side, Occupant::Client(rival.conn));
        true
    }

    /// Starts a game in which `conn` has `side`, or one drawn by lot.
    pub(super) fn start_between(&mut self, conn: ConnId, side: Option<Mark>, rival: Occupant) {
        let side = side.unwrap_or_else(|| if self.rng.random() { Mark::X } else { Mark::O });
        let (Some(own), Some(other)) = (self.seat(Occupant::Client(conn)), self.seat(rival)) else {
            return;
        };
        self.last_game.0 += 1;
        let game = self.last_game;
        let seats = ByMark::seen_from(side, own, other);
        let mut table = Table::new(game, seats, Moves::NONE, self.now.wall, self.times);
        table.referee.start(self.now.instant);

        for mark in Mark::ALL {
            self.accounts.sit(game, mark, table.seats[mark].sitter());
            if let Some(conn) = table.seats[mark].conn() {
                self.clients.entry(conn).and_modify(|client| _ = client.seats.insert(game));
                self.out.send(conn, table.start(mark, &self.accounts));
            }
        }
        self.tables.insert(game, table);
        self.advance(game);
    }

    fn seat(&self, occupant: Occupant) -> Option<Seat> {
        let player = match occupant {
            Occupant::Client(conn) => &self.clients.get(&conn)?.player,
            Occupant::House(level) => self.accounts.house_player(level)?,
            Occupant::Away { .. } => return None,
        };
        Some(Seat {
            player: player.clone(),
            previous: self.accounts.last_game(player.id),
            occupant,
        })
    }
}
