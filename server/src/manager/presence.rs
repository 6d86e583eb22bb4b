//! Coming and going: a connection closes, a seat is resumed, a game is watched or restored.

use ttt_protocol::Mark;
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::{
    Code, GameId, GameOver, Position, Problem, Profile, Reason, ServerMessage, Status,
};

use super::table::{Occupant, Player, Seat, Table};
use super::{Client, ConnId, Found, Game, Handled, Manager, Sitter, unknown_game};

impl Manager {
    /// Says why, and closes the connection.
    pub(super) fn expel(&mut self, conn: ConnId, problem: Problem) {
        self.out.refuse(conn, problem);
        self.close(conn);
    }

    pub(super) fn close(&mut self, conn: ConnId) {
        self.out.close(conn);
        self.forget_stranger(conn);
        self.lobby.withdraw(conn);
        self.decline_offers(conn);
        let Some(client) = self.clients.remove(&conn) else { return };
        for game in client.watches {
            self.tables.entry(game).and_modify(|table| _ = table.watchers.remove(&conn));
        }
        for game in client.seats {
            self.vacate(conn, game);
        }
        self.accounts.release(client.player.id);
    }

    fn vacate(&mut self, conn: ConnId, game: GameId) {
        let Some(table) = self.tables.get_mut(&game) else { return };
        let Some(mark) = table.side_of(conn) else { return };
        table.seats[mark].occupant = Occupant::Away { until: self.now.instant + self.times.grace };
        if !table.seats[mark].player.claimed {
            table.referee.forfeit(mark, Reason::Disconnected);
            return self.advance(game);
        }
        if let Some(opponent) = table.seats[mark.other()].conn() {
            self.out.send(opponent, ServerMessage::opponent(game, Status::Away));
        }
        self.set_alarm(game);
    }

    pub(super) fn resume(&mut self, conn: ConnId, game: GameId, me: Mark, found: Found) -> Handled {
        let refused = || unknown_game(game, "keeps no such seat for you; see the seats in welcome");
        let (record, _) = self.look_up(game, found).ok_or_else(refused)?;
        let player = &self.clients.get(&conn).ok_or_else(refused)?.player;
        let Sitter { player: owner, claimed, .. } = record.sitters[me];
        if !(claimed && player.claimed && owner == player.id) {
            return Err(refused());
        }
        if let Some(ending) = record.ending {
            self.out.send(conn, ServerMessage::GameOver(GameOver::new(game, record.moves, ending)));
            return Ok(());
        }
        match self.tables.get(&game).and_then(|table| table.side_of(conn)) {
            None => self.check_room(conn)?,
            Some(held) if held == me => {}
            Some(_) => return Err(refused()),
        }
        self.take_seat(conn, game, me);
        Ok(())
    }

    fn take_seat(&mut self, conn: ConnId, game: GameId, me: Mark) {
        let Some(table) = self.tables.get_mut(&game) else { return };
        let before = std::mem::replace(&mut table.seats[me].occupant, Occupant::Client(conn));
        self.clients.entry(conn).and_modify(|client| _ = client.seats.insert(game));
        self.out.send(conn, table.start(me, &self.accounts));

        let opponent = table.seats[me.other()].occupant;
        match (opponent, before) {
            (Occupant::Away { .. }, _) => {
                self.out.send(conn, ServerMessage::opponent(game, Status::Away));
            }
            (Occupant::Client(opponent), Occupant::Away { .. }) => {
                self.out.send(opponent, ServerMessage::opponent(game, Status::Back));
            }
            _ => {}
        }
        let play_goes_on = table.referee.is_paused() && !matches!(opponent, Occupant::Away { .. });
        if play_goes_on {
            table.referee.start(self.now.instant);
        }
        if play_goes_on || table.referee.side_to_move() == Some(me) {
            self.advance(game);
        }

        if let Occupant::Client(old) = before
            && old != conn
        {
            let why = format!("another connection has resumed game {game}; play on there");
            self.out.refuse(old, Problem::new(Code::Replaced, why).about(game));
            self.excuse(old, |client| _ = client.seats.remove(&game));
        }
    }

    pub(super) fn watch(&mut self, conn: ConnId, game: GameId, found: Found) -> Handled {
        let missing = || unknown_game(game, "does not exist; choose one from the history");
        let (record, profiles) = self.look_up(game, found).ok_or_else(missing)?;
        if record.ending.is_none() {
            self.check_room(conn)?;
            self.clients.entry(conn).and_modify(|client| _ = client.watches.insert(game));
            self.tables.entry(game).and_modify(|table| _ = table.watchers.insert(conn));
        }
        let time_left = self.tables.get(&game).and_then(|table| table.time_left(self.now.instant));
        self.out.send(
            conn,
            ServerMessage::Position(Position::new(game, profiles, record.moves, time_left)),
        );
        if let Some(ending) = record.ending {
            self.out.send(conn, ServerMessage::GameOver(GameOver::new(game, record.moves, ending)));
        }
        Ok(())
    }

    /// Seats the players of a game that was running when the server stopped.
    pub(super) fn restore(&mut self, game: &Game) {
        let away = Occupant::Away { until: self.now.instant + self.times.grace };
        let seats = ByMark::from_fn(|mark| {
            let Sitter { player: id, kind, claimed, previous } = game.sitters[mark];
            self.accounts.sit(game.id, mark, game.sitters[mark]);
            let player = Player { id, name: self.accounts.name(id).clone(), kind, claimed };
            let occupant = self.accounts.house_level(id).map_or(away, Occupant::House);
            Seat { player, previous, occupant }
        });
        let mut table = Table::new(game.id, seats, game.moves, game.started_at, self.times);
        table.stored = true;
        // A guest cannot prove who it was.
        let has_guest = game.sitters.find(|sitter| !sitter.claimed).is_some();
        if has_guest {
            table.referee.abort();
        }
        self.tables.insert(game.id, table);
        if has_guest { self.advance(game.id) } else { self.set_alarm(game.id) }
    }

    /// Takes something off a client's hands with `unload`.
    pub(super) fn excuse(&mut self, conn: ConnId, unload: impl FnOnce(&mut Client)) {
        if !self.has_room(conn) {
            self.relieved.push(conn);
        }
        self.clients.entry(conn).and_modify(unload);
    }

    /// A game from memory, which is never behind the store, or else as it was found there.
    fn look_up(&self, game: GameId, found: Found) -> Option<(Game, ByMark<Profile>)> {
        match (self.tables.get(&game), found) {
            (Some(table), _) => Some((table.record(), table.profiles(&self.accounts))),
            (None, Found::Game(stored)) => Some(*stored),
            (None, _) => None,
        }
    }
}
