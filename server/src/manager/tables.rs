//! The games in memory, with the indexes of who sits and watches where.
//!
//! A finished game stays until the end of its batch, when its result is taken to be stored.

use std::collections::BTreeSet;
use std::mem;
use std::ops::Index;
use std::time::{Duration, Instant, SystemTime};

use rustc_hash::FxHashMap;
use ttt_protocol::Mark;
use ttt_protocol::internal::tournament::MoveTimes;
use ttt_protocol::internal::{Name, Referee};
use ttt_protocol::wire::GameId;

use super::deadlines::Deadlines;
use super::event::ConnectionId;
use super::multimap::MultiMap;
use super::player_id::PlayerId;
use super::records::Changes;
use super::room::Room;
use super::table::{Occupant, Table};
use super::tournament_record::TournamentCode;

pub(super) struct Tables {
    entries: FxHashMap<GameId, TableEntry>,
    seats_by_connection: MultiMap<ConnectionId, (GameId, Mark)>,
    seats_by_player: MultiMap<PlayerId, (GameId, Mark)>,
    watches: MultiMap<ConnectionId, GameId>,
    by_room: BTreeSet<(Room, GameId)>,
    timers: Deadlines<GameId>,
    /// The games that this batch must store.
    changed: Vec<GameId>,
    last_game: GameId,
    moves_played: u64,
    searched_games: usize,
}

struct TableEntry {
    table: Table,
    /// When its timer is set for, which is never after its deadline.
    timer: Option<Instant>,
    /// Whether the store has its row.
    is_stored: bool,
}

impl Tables {
    pub fn new(last_game: GameId) -> Self {
        Self {
            entries: FxHashMap::default(),
            seats_by_connection: MultiMap::default(),
            seats_by_player: MultiMap::default(),
            watches: MultiMap::default(),
            by_room: BTreeSet::new(),
            timers: Deadlines::default(),
            changed: Vec::new(),
            last_game,
            moves_played: 0,
            searched_games: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// How many legal moves have been made since the server started.
    pub fn moves_played(&self) -> u64 {
        self.moves_played
    }

    /// In how many running games the house searches.
    pub fn searched_games(&self) -> usize {
        self.searched_games
    }

    pub fn get(&self, game: GameId) -> Option<&Table> {
        self.entries.get(&game).map(|entry| &entry.table)
    }

    pub fn has_been_started(&self, game: GameId) -> bool {
        game <= self.last_game
    }

    /// In how many running games a connection sits, and how many it watches, together.
    pub fn count_of(&self, connection: ConnectionId) -> usize {
        self.games_of(connection) + self.watches.count(connection)
    }

    /// In how many running games a connection sits.
    pub fn games_of(&self, connection: ConnectionId) -> usize {
        self.seats_by_connection.count(connection)
    }

    pub fn newest_in_room(&self, room: Room) -> Option<GameId> {
        let mut games = self.by_room.range((room, GameId(0))..=(room, self.last_game));
        games.next_back().map(|&(_, game)| game)
    }

    pub fn first_seat_of(&self, connection: ConnectionId) -> Option<(GameId, Mark)> {
        self.seats_by_connection.first(connection)
    }

    /// A name's seats in running games, oldest first.
    pub fn seats_of_player(&self, player: PlayerId) -> impl Iterator<Item = (GameId, Mark)> {
        self.seats_by_player.get(player)
    }

    /// In how many running games a name sits.
    pub fn games_of_player(&self, player: PlayerId) -> usize {
        self.seats_by_player.count(player)
    }

    pub fn next_number(&mut self) -> GameId {
        self.last_game.0 += 1;
        self.last_game
    }

    pub fn add_new(&mut self, table: Table) {
        self.changed.push(table.id);
        self.add(TableEntry { table, timer: None, is_stored: false });
    }

    pub fn add_stored(&mut self, table: Table) {
        self.add(TableEntry { table, timer: None, is_stored: true });
    }

    /// Lets `act` change a game through its referee.
    pub fn with_referee<T>(&mut self, game: GameId, act: impl FnOnce(&mut Referee) -> T) -> T {
        self.update(game, |table| act(&mut table.referee))
    }

    /// Gives a seat to `occupant`, and returns the one before.
    pub fn set_occupant(&mut self, game: GameId, mark: Mark, occupant: Occupant) -> Occupant {
        let before =
            self.update(game, |table| mem::replace(&mut table.seats[mark].occupant, occupant));
        if let Some(connection) = before.connection() {
            self.seats_by_connection.remove(connection, (game, mark));
        }
        if let Some(connection) = occupant.connection() {
            self.seats_by_connection.insert(connection, (game, mark));
        }
        before
    }

    pub fn rename(&mut self, game: GameId, mark: Mark, name: &Name) {
        self.update(game, |table| table.seats[mark].player.rename(name));
    }

    pub fn set_end_time(&mut self, game: GameId, time: SystemTime) {
        self.update(game, |table| table.ended_at = Some(time));
    }

    pub fn count_move_time(&mut self, game: GameId, mark: Mark, time: Duration) {
        self.update(game, |table| table.move_times[mark].add(MoveTimes::one(time)));
    }

    pub fn add_watcher(&mut self, game: GameId, connection: ConnectionId) {
        self.update(game, |table| table.watchers.insert(connection));
        self.watches.insert(connection, game);
    }

    pub fn remove_watcher(&mut self, connection: ConnectionId) {
        while let Some(game) = self.watches.first(connection) {
            self.update(game, |table| table.watchers.remove(&connection));
            self.watches.remove(connection, game);
        }
    }

    /// Takes a finished game out of the indexes. Returns its players' connections, and then those
    /// of its other watchers.
    pub fn release(&mut self, game: GameId) -> Vec<ConnectionId> {
        let watchers = self.update(game, |table| mem::take(&mut table.watchers));
        let table = &self.entries[&game].table;
        if let Some(room) = table.setup.room {
            self.by_room.remove(&(room, game));
        }
        if table.is_searched() {
            self.searched_games -= 1;
        }
        let mut released = Vec::new();
        for mark in Mark::ALL {
            let seat = &table.seats[mark];
            self.seats_by_player.remove(seat.player.id, (game, mark));
            if let Some(connection) = seat.occupant.connection() {
                self.seats_by_connection.remove(connection, (game, mark));
                released.push(connection);
            }
        }
        for watcher in watchers {
            self.watches.remove(watcher, game);
            if table.side_of(watcher).is_none() {
                released.push(watcher);
            }
        }
        released
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.timers.next()
    }

    /// Ends the next game whose clock or grace has run out, and returns it. If it is the house
    /// that is late, the game is returned as it stands, and must be given a move. `is_paused` tells
    /// whether a tournament is.
    pub fn expire_next(
        &mut self,
        now: Instant,
        is_paused: impl Fn(TournamentCode) -> bool,
    ) -> Option<GameId> {
        loop {
            let game = self.timers.pop_due(now)?;
            self.entries.get_mut(&game).expect("a game with a timer is running").timer = None;
            if self[game].is_house_late(now) {
                return Some(game);
            }
            self.update(game, |table| table.expire(now, &is_paused));
            if self[game].is_over() {
                return Some(game);
            }
        }
    }

    /// Adds what must be stored to `changes`, and drops the finished games.
    pub fn take_changes(&mut self, changes: &mut Changes) {
        self.changed.sort_unstable();
        self.changed.dedup();
        for game in self.changed.drain(..) {
            let entry = self.entries.get_mut(&game).expect("only this loop drops a game");
            if entry.is_stored {
                changes.played.push(entry.table.record());
            } else {
                changes.started.push(entry.table.record());
                entry.is_stored = true;
            }
            if entry.table.is_over() {
                self.entries.remove(&game);
            }
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
            && self.seats_by_connection.is_empty()
            && self.seats_by_player.is_empty()
            && self.watches.is_empty()
            && self.by_room.is_empty()
            && self.searched_games == 0
    }

    fn add(&mut self, mut entry: TableEntry) {
        let game = entry.table.id;
        for mark in Mark::ALL {
            let seat = &entry.table.seats[mark];
            self.seats_by_player.insert(seat.player.id, (game, mark));
            if let Some(connection) = seat.occupant.connection() {
                self.seats_by_connection.insert(connection, (game, mark));
            }
        }
        if let Some(room) = entry.table.setup.room {
            self.by_room.insert((room, game));
        }
        if entry.table.is_searched() {
            self.searched_games += 1;
        }
        entry.set_timer(&mut self.timers);
        self.entries.insert(game, entry);
    }

    /// Every change to a table comes through here, so none can miss the store or its timer.
    fn update<T>(&mut self, game: GameId, change: impl FnOnce(&mut Table) -> T) -> T {
        let entry = self.entries.get_mut(&game).expect("only a game in memory is changed");
        let moves_before = entry.table.referee.moves().len();
        let was_over = entry.table.is_over();

        let result = change(&mut entry.table);

        let new_moves = entry.table.referee.moves().len() - moves_before;
        self.moves_played += new_moves as u64;
        if new_moves > 0 || entry.table.is_over() != was_over {
            self.changed.push(game);
        }
        entry.set_timer(&mut self.timers);
        result
    }
}

impl Index<GameId> for Tables {
    type Output = Table;

    fn index(&self, game: GameId) -> &Table {
        self.get(game).expect("the game is in memory")
    }
}

impl TableEntry {
    /// A timer that is early is left as it is, and set again once it has rung. That spares nearly
    /// every move the work of moving it.
    fn set_timer(&mut self, timers: &mut Deadlines<GameId>) {
        let deadline = self.table.deadline();
        if let (Some(timer), Some(deadline)) = (self.timer, deadline)
            && timer <= deadline
        {
            return;
        }
        if let Some(old) = self.timer {
            timers.remove(old, self.table.id);
        }
        if let Some(new) = deadline {
            timers.insert(new, self.table.id);
        }
        self.timer = deadline;
    }
}
