//! The game manager: who is here, who waits and who plays.
//!
//! It decides and does nothing: no socket, file or clock. For each batch its owner calls
//! [`wants`](Manager::wants) and [`handle`](Manager::handle) for every event, then
//! [`expire`](Manager::expire), stores [`take_changes`](Manager::take_changes), and only then acts on
//! [`take_outputs`](Manager::take_outputs).

mod accounts;
mod alarms;
mod claims;
mod event;
mod greeting;
mod lobby;
mod pairing;
mod play;
mod presence;
mod rating;
mod records;
mod rematch;
mod table;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;
use ttt_protocol::internal::{MAX_CLIENT_LINE, Name};
use ttt_protocol::wire::{ClientMessage, Code, GameId, Problem, ServerMessage};

use self::accounts::Accounts;
use self::alarms::{Alarm, Alarms};
use self::claims::Claims;
use self::event::Outputs;
pub use self::event::{ConnId, Event, Found, Now, Output, Query, Wanted};
use self::greeting::Stranger;
use self::lobby::Lobby;
pub use self::rating::{Standing, rounded};
pub use self::records::{Account, Changes, Game, PlayerId, Saved, Sitter};
use self::rematch::Offer;
use self::table::{Player, Table};
use crate::limits;

/// The times that an operator chooses.
#[derive(Clone, Copy, Debug)]
pub struct Times {
    pub bot_move: Duration,
    pub human_move: Duration,
    pub grace: Duration,
    pub hello: Duration,
}

/// How busy the manager is.
pub struct Census {
    pub games: usize,
    pub seeks: usize,
    /// Since the start.
    pub moves: u64,
}

pub struct Manager {
    times: Times,
    now: Now,
    rng: Xoshiro256PlusPlus,
    /// Connections that have not said hello.
    strangers: FxHashMap<ConnId, Stranger>,
    clients: FxHashMap<ConnId, Client>,
    accounts: Accounts,
    claims: Claims,
    lobby: Lobby,
    /// Running games, and finished ones until their result is taken to be stored.
    tables: FxHashMap<GameId, Table>,
    changed_tables: Vec<GameId>,
    last_game: GameId,
    moves_played: u64,
    offers: FxHashMap<GameId, Offer>,
    /// Clients that were at their limit until this event, so their standby seeks were passed over.
    relieved: Vec<ConnId>,
    alarms: Alarms,
    out: Outputs,
}

/// A connection that has said hello.
struct Client {
    player: Player,
    seats: BTreeSet<GameId>,
    watches: BTreeSet<GameId>,
    offers: BTreeSet<GameId>,
}

/// An error here goes back to the sender, and changes nothing else.
type Handled = Result<(), Problem>;

impl Manager {
    pub fn new(times: Times, saved: Saved, rng: Xoshiro256PlusPlus, now: Now) -> Self {
        let mut manager = Self {
            times,
            now,
            rng,
            strangers: FxHashMap::default(),
            clients: FxHashMap::default(),
            accounts: Accounts::new(saved.accounts, saved.last_player, saved.guests),
            claims: Claims::new(now.instant),
            lobby: Lobby::default(),
            tables: FxHashMap::default(),
            changed_tables: Vec::new(),
            last_game: saved.last_game,
            moves_played: 0,
            offers: FxHashMap::default(),
            relieved: Vec::new(),
            alarms: Alarms::default(),
            out: Outputs::default(),
        };
        for game in &saved.running {
            manager.restore(game);
        }
        manager
    }

    /// The stored row that `event` needs, if memory does not hold it.
    pub fn wants(&self, event: &Event) -> Option<Wanted> {
        match event {
            Event::Message(ClientMessage::Hello(hello)) => {
                let key = Name::choose(hello.name.as_ref()?).ok()?.key();
                self.accounts.find(&key).is_none().then_some(Wanted::Account(key))
            }
            Event::Message(
                ClientMessage::Watch { game, .. } | ClientMessage::Resume { game, .. },
            ) => {
                let stored = *game <= self.last_game && !self.tables.contains_key(game);
                stored.then_some(Wanted::Game(*game))
            }
            _ => None,
        }
    }

    pub fn handle(&mut self, conn: ConnId, event: Event, found: Found, now: Now) {
        self.now = now;
        let open = self.clients.contains_key(&conn) || self.strangers.contains_key(&conn);
        match event {
            Event::Opened { address, at } => self.open(conn, address, at),
            // What it sent before it learned that it was closed.
            _ if !open => {}
            Event::Message(message) => {
                if let Err(problem) = self.dispatch(conn, message, found) {
                    self.out.refuse(conn, problem);
                }
            }
            Event::BadHello(problem) if self.strangers.contains_key(&conn) => {
                self.expel(conn, problem);
            }
            Event::BadHello(problem) | Event::Garbled(problem) => self.out.refuse(conn, problem),
            Event::TooLong => {
                let why = format!("a line may have {MAX_CLIENT_LINE} bytes; send shorter ones");
                self.expel(conn, Problem::new(Code::TooLong, why));
            }
            Event::Closed => self.close(conn),
        }
        self.pair_relieved();
    }

    /// Acts on every deadline that has passed.
    pub fn expire(&mut self, now: Now) {
        self.now = now;
        while let Some(alarm) = self.alarms.pop_due(now.instant) {
            match alarm {
                Alarm::Hello(conn) => self.expel_silent(conn),
                Alarm::Table(game) => self.expire_table(game),
                Alarm::Offer(game) => self.expire_offer(game),
            }
        }
        self.pair_relieved();
    }

    /// When [`expire`](Self::expire) next has something to do.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.alarms.next()
    }

    /// Fills `changes` with all that must be stored, and forgets what only the store needs now.
    pub fn take_changes(&mut self, changes: &mut Changes) {
        changes.clear();
        self.changed_tables.sort_unstable();
        self.changed_tables.dedup();
        for id in self.changed_tables.drain(..) {
            let Some(table) = self.tables.get_mut(&id) else { continue };
            let game = table.record();
            let stored = std::mem::replace(&mut table.stored, true);
            if stored { &mut changes.played } else { &mut changes.started }.push(game);
            if game.ending.is_some() {
                self.tables.remove(&id);
                self.accounts.release(game.sitters.x.player);
                self.accounts.release(game.sitters.o.player);
            }
        }
        self.accounts.take_changes(changes);
    }

    pub fn take_outputs(&mut self, outputs: &mut Vec<(ConnId, Output)>) {
        outputs.append(&mut self.out.0);
    }

    pub fn census(&self) -> Census {
        Census { games: self.tables.len(), seeks: self.lobby.len(), moves: self.moves_played }
    }

    fn dispatch(&mut self, conn: ConnId, message: ClientMessage, found: Found) -> Handled {
        match message {
            ClientMessage::Ping => self.out.send(conn, ServerMessage::Pong),
            ClientMessage::Hello(hello) => self.hello(conn, &hello, found)?,
            _ if !self.clients.contains_key(&conn) => {
                let why = r#"greet the server first, with {"type":"hello","protocol":1}"#;
                return Err(Problem::new(Code::HelloFirst, why));
            }
            ClientMessage::Seek(seek) => self.seek(conn, &seek)?,
            ClientMessage::Cancel => self.cancel(conn),
            ClientMessage::Move(played) => self.play(conn, played)?,
            ClientMessage::Resign { game, .. } => self.resign(conn, game)?,
            ClientMessage::Rematch { game, .. } => self.rematch(conn, game)?,
            ClientMessage::Resume { game, me, .. } => self.resume(conn, game, me, found)?,
            ClientMessage::Watch { game, .. } => self.watch(conn, game, found)?,
            ClientMessage::Games(query) => self.out.query(conn, Query::games(&query)?),
            ClientMessage::Leaderboard(query) => self.out.query(conn, Query::leaderboard(&query)),
            _ => return Err(Problem::new(Code::BadMessage, "this server lacks that message")),
        }
        Ok(())
    }

    /// Refuses one more seek, game or watch for a client that has its fill.
    fn check_room(&self, conn: ConnId) -> Handled {
        if self.has_room(conn) {
            return Ok(());
        }
        let why = format!(
            "a connection may have {} seeks, games and watches at once; let some end first",
            limits::PER_CONNECTION
        );
        Err(Problem::new(Code::Limit, why))
    }

    fn has_room(&self, conn: ConnId) -> bool {
        self.clients.get(&conn).is_some_and(|client| {
            self.lobby.count(conn) + client.seats.len() + client.watches.len()
                < limits::PER_CONNECTION
        })
    }

    /// Whether anything is left of connections, games and names, beyond the house's accounts.
    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.strangers.is_empty()
            && self.clients.is_empty()
            && self.tables.is_empty()
            && self.offers.is_empty()
            && self.lobby.is_empty()
            && self.accounts.holds_only_the_house()
            && self.next_deadline().is_none()
    }
}

fn unknown_game(game: GameId, why: &str) -> Problem {
    Problem::new(Code::UnknownGame, format!("game {game} {why}")).about(game)
}
