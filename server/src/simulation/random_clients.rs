//! Clients that do anything, in any order, while the server runs, is paused and restarts.

use std::mem;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use ttt_protocol::Square;
use ttt_protocol::wire::{Reason, Variant};

use super::damage::damage_a_row;
use super::events::event_from;
use super::observer::Observer;
use super::random_tournaments::tournament_message;
use super::series_check::SeriesCounts;
use super::store_checks;
use super::tournament_check::TournamentCounts;
use crate::manager::{ConnectionEvent, ConnectionId, HouseMove, TournamentCode};
use crate::simulated_server::SimulatedServer;

const MOST_CONNECTIONS: usize = 8;

/// Every name has this one, so that a client can use it whatever the name is called by then.
const TOKEN: &str = "the token of all names";

pub struct RandomClients {
    rng: Xoshiro256PlusPlus,
    seed: u64,
    observer: Observer,
    last_connection: ConnectionId,
    /// The moves of searches that take longer than a batch.
    slow_searches: Vec<HouseMove>,
}

impl RandomClients {
    pub fn new(seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self {
            rng,
            seed,
            observer: Observer::default(),
            last_connection: ConnectionId(0),
            slow_searches: Vec::new(),
        }
    }

    /// Runs for this many events, sends everyone home, and returns how each game ended and how
    /// the series and the tournaments went.
    pub fn run(mut self, steps: u64) -> (Vec<(Variant, Reason)>, SeriesCounts, TournamentCounts) {
        let mut server = SimulatedServer::new(self.seed);
        let mut done = 0;
        while done < steps {
            let millis = match self.rng.random_range(0..400) {
                0 => 6_000_000,
                1..=2 => 400_000,
                3..=10 => 40_000,
                _ => 300,
            };
            server.pass(Duration::from_millis(self.rng.random_range(0..millis)));
            if self.rng.random_ratio(1, 50) {
                server.pause(Duration::from_millis(self.rng.random_range(0..400_000)));
            }
            if self.rng.random_ratio(1, 4) {
                mem::swap(&mut server.house_moves, &mut self.slow_searches);
            }
            let size = self.rng.random_range(0..8);
            let batch: Vec<_> = (0..size).flat_map(|_| self.act(&server)).collect();
            done += batch.len() as u64;

            let batches_between_crashes = if self.has_tournaments() { 50 } else { 150 };
            if self.rng.random_ratio(1, batches_between_crashes) {
                self.observer.step_and_crash(&mut server, batch);
                self.slow_searches.clear();
                server = self.restart(server);
            } else {
                self.observer.step(&mut server, batch);
            }
        }

        let leaving = self
            .observer
            .connections
            .keys()
            .map(|&connection| (connection, ConnectionEvent::Closed))
            .collect();
        self.observer.step(&mut server, leaving);
        // The games end in the first hour, their series lapse in the second, and tournaments after
        // a week.
        for hours in [1, 1, 7 * 24] {
            server.pass(Duration::from_hours(hours));
            self.observer.step(&mut server, Vec::new());
        }
        self.observer.assert_all_is_stored(&server);
        if !self.damages_rows() {
            store_checks::assert_references_hold(&server);
        }
        let reasons = store_checks::check_at_the_end(&server, &self.observer.damaged);
        (reasons, self.observer.series.counts, self.observer.tournaments.check_at_the_end(&server))
    }

    /// Half of the episodes leave the clients all their time for series.
    fn has_tournaments(&self) -> bool {
        self.seed % 2 == 1
    }

    /// Half of the episodes are mostly of Ultimate, and the others have none.
    fn variant(&mut self) -> Variant {
        let is_ultimate = self.seed % 4 >= 2 && self.rng.random_ratio(3, 4);
        if is_ultimate { Variant::Ultimate } else { Variant::Classic }
    }

    /// Only some episodes damage rows, so that in the others all sums must come out.
    fn damages_rows(&self) -> bool {
        self.seed.is_multiple_of(3)
    }

    fn restart(&mut self, server: SimulatedServer) -> SimulatedServer {
        if !self.damages_rows() {
            return server.restart();
        }
        server.restart_after(|database| {
            self.observer.excuse(damage_a_row(database, &mut self.rng));
        })
    }

    fn act(&mut self, server: &SimulatedServer) -> Vec<(ConnectionId, ConnectionEvent)> {
        let present = self.observer.connections.len();
        let wants_more =
            self.rng.random_range(0..MOST_CONNECTIONS * 2) >= present + MOST_CONNECTIONS;
        let someone = self.observer.connections.keys().copied().choose(&mut self.rng);
        let Some(connection) = someone.filter(|_| !wants_more) else {
            self.last_connection.0 += 1;
            let hello = self.rng.random_ratio(19, 20).then(|| event_from(&self.hello()));
            // As a tournament bot does after a lost connection.
            let mut tournaments = server.engine.manager.unfinished_tournaments();
            tournaments.retain(|_| self.rng.random_ratio(3, 4));
            let join = |(code, _): (TournamentCode, _)| {
                event_from(&json!({"type": "join", "tournament": code.as_str()}))
            };
            return [server.opened()]
                .into_iter()
                .chain(hello)
                .chain(tournaments.into_iter().map(join))
                .map(|e| (self.last_connection, e))
                .collect();
        };
        match self.rng.random_range(0..200) {
            0..=5 => vec![(connection, ConnectionEvent::Closed)],
            6 => vec![(connection, ConnectionEvent::TooLong)],
            7..=8 => {
                let stubborn =
                    json!({"type": "move", "game": self.game(connection), "square": "J4"});
                (0..10).map(|_| (connection, event_from(&stubborn))).collect()
            }
            9 => self.swap_names(connection),
            180..=199 => self.play_on_quickly(connection),
            10..=49 if self.has_tournaments() => {
                let player = self.observer.connections[&connection].player_id;
                let known = Vec::from_iter(self.observer.tournaments.hosts.clone());
                let variant = self.variant();
                let message = tournament_message(player, variant, &known, server, &mut self.rng);
                vec![(connection, event_from(&message))]
            }
            _ => vec![(connection, event_from(&self.message(connection)))],
        }
    }

    /// Both sides make many moves in one batch, or a long game would never be played out.
    fn play_on_quickly(
        &mut self,
        connection: ConnectionId,
    ) -> Vec<(ConnectionId, ConnectionEvent)> {
        let mut events = Vec::new();
        let invitations = &self.observer.connections[&connection].invitations;
        let Some((&game, (turn, _))) = invitations.iter().choose(&mut self.rng) else {
            return events;
        };
        let mut board = turn.board;
        let most = self.rng.random_range(0..200);
        while events.len() < most
            && let Some(mover) = board.turn().and_then(|mark| self.observer.holder(game, mark))
        {
            let square = *board.legal().choose(&mut self.rng).unwrap();
            let played = json!({"type": "move", "game": game, "square": square});
            events.push((mover, event_from(&played)));
            board = board.play(square).unwrap();
        }
        events
    }

    /// Two connections end with each other's names, within one batch.
    fn swap_names(&mut self, one: ConnectionId) -> Vec<(ConnectionId, ConnectionEvent)> {
        let views = &self.observer.connections;
        let other = *views.keys().choose(&mut self.rng).unwrap();
        let spare = format!("spare {}", self.rng.random::<u32>());
        let renames = [
            (one, json!(spare)),
            (other, json!(views[&one].name)),
            (one, json!(views[&other].name)),
        ];
        renames
            .map(|(who, name)| (who, event_from(&json!({"type": "rename", "name": name}))))
            .into()
    }

    fn name(&mut self) -> Value {
        self.pick(json!(["ann", "ANN", "bob", "bob", "cy", "di", "ed", "house-first", null]))
    }

    fn hello(&mut self) -> Value {
        let name = self.name();
        let token = match (name.as_str(), self.rng.random_range(0..20)) {
            (None | Some("ed"), _) | (_, 0) => None,
            (_, 1) => Some("a stranger's token"),
            _ => Some(TOKEN),
        };
        let kind = self.pick(json!(["bot", "human", "human", "human"]));
        let mut hello =
            json!({"type": "hello", "protocol": 1, "name": name, "token": token, "kind": kind});
        hello["variants"] = json!([self.variant(), self.variant()]);
        let earlier = self.observer.connections.values().choose(&mut self.rng);
        match (self.rng.random_range(0..10), earlier) {
            (0, _) => hello["player_id"] = self.rng.random_range(0..20).into(),
            (1, Some(view)) => {
                hello["player_id"] = view.player_id.into();
                hello["replaces"] = view.connection_id.into();
            }
            (2, Some(view)) => hello["replaces"] = view.connection_id.into(),
            _ => {}
        }
        hello
    }

    fn seek(&mut self) -> Value {
        let mut seek = json!({
            "type": "seek",
            "variant": self.variant(),
            "room": self.pick(json!([null, null, "a", "a", " A", "b"])),
            "me": self.pick(json!([null, null, null, null, 1, 2])),
        });
        match self.rng.random_range(0..20) {
            0..=2 => seek["house"] = self.pick(json!(["random", "perfect", "easy"])),
            3..=5 => seek["opponent"] = self.name(),
            _ => {}
        }
        if self.rng.random_ratio(1, 8) {
            seek["move_ms"] = self.pick(json!([5, 700, 20_000, 20_000, 3_600_000]));
        }
        if self.rng.random_ratio(1, 20) {
            seek["standby"] = true.into();
            seek["at_once"] = self.pick(json!([null, 0, 1, 1, 2]));
        }
        seek
    }

    fn message(&mut self, connection: ConnectionId) -> Value {
        let view = &self.observer.connections[&connection];
        let invitation = view.invitations.iter().choose(&mut self.rng);
        let invitation = invitation.map(|(&game, (turn, _))| (game, turn.board));
        let kept = view.kept_seats.choose(&mut self.rng).copied();
        let last_game = view.last_ended;
        let game = self.game(connection);
        match (self.rng.random_range(0..110), invitation, kept) {
            (0..=69, Some((game, board)), _) => {
                let square = board.legal().into_iter().choose(&mut self.rng);
                json!({"type": "move", "game": game, "square": square, "ply": board.ply()})
            }
            (0..=24, _, Some(seat)) => json!({"type": "resume", "game": seat.game, "me": seat.me}),
            (25..=46, ..) => json!({
                "type": "rematch",
                "game": last_game.map_or(game, |last| last.0),
                "wait": self.pick(json!([null, true])),
            }),
            (47..=73, ..) => self.seek(),
            (74..=81, ..) => {
                let square = Square::ALL.choose(&mut self.rng);
                let ply = self.pick(json!([null, 2]));
                json!({"type": "move", "game": game, "square": square, "ply": ply})
            }
            (82..=84, ..) => json!({"type": "resign", "game": game}),
            (85..=88, ..) => json!({"type": "watch", "game": game}),
            (89..=92, ..) => {
                json!({"type": "resume", "game": game, "me": self.pick(json!([1, 2]))})
            }
            (93..=95, ..) => json!({"type": "cancel"}),
            (96, ..) => self.hello(),
            (97..=98, ..) => {
                // One that nobody asks for makes room for guests and new claims under the old one.
                let rare = json!(format!("name {}", self.rng.random_range(0..20)));
                let name = if self.rng.random_ratio(1, 8) { rare } else { self.name() };
                json!({"type": "rename", "name": name})
            }
            (99..=102, ..) => json!({"type": "inbox"}),
            (103, ..) => json!({"type": "player", "name": self.name(), "variant": self.variant()}),
            (104..=106, ..) => json!({"type": "seek", "room": "a", "variant": self.variant()}),
            _ => self.pick(json!([{"type": "ping"}, {"type": "games"}, {"type": "dance"}, []])),
        }
    }

    /// One of its own games, or one of the newest, or one that is yet to come.
    fn game(&mut self, connection: ConnectionId) -> u64 {
        let own = self.observer.connections[&connection].seats.keys().choose(&mut self.rng);
        let near = (self.observer.newest_game() + 1).saturating_sub(self.rng.random_range(0..10));
        own.filter(|_| self.rng.random()).map_or(near, |game| game.0)
    }

    #[expect(clippy::needless_pass_by_value, reason = "callers write the array in place")]
    fn pick(&mut self, choices: Value) -> Value {
        choices.as_array().unwrap().choose(&mut self.rng).unwrap().clone()
    }
}
