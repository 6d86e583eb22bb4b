//! Clients that do anything, in any order, while time passes and the server restarts.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use ttt_protocol::Square;
use ttt_protocol::wire::Reason;

use super::audit;
use super::rig::{Rig, said};
use super::witness::Witness;
use crate::manager::{ConnectionId, Event};

const MOST_CONNECTIONS: usize = 8;

pub struct Crowd {
    rng: Xoshiro256PlusPlus,
    seed: u64,
    witness: Witness,
    last_connection: ConnectionId,
}

impl Crowd {
    pub fn new(seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { rng, seed, witness: Witness::default(), last_connection: ConnectionId(0) }
    }

    /// Runs for this many events, sends everyone home, and returns how each game ended.
    pub fn run(mut self, steps: u64) -> Vec<Reason> {
        let mut rig = Rig::new(self.seed);
        let mut done = 0;
        while done < steps {
            let millis = match self.rng.random_range(0..200) {
                0 => 400_000,
                1..=4 => 40_000,
                _ => 300,
            };
            rig.pass(Duration::from_millis(self.rng.random_range(0..millis)));
            let size = self.rng.random_range(0..8);
            let batch: Vec<_> = (0..size).flat_map(|_| self.act(&rig)).collect();
            done += batch.len() as u64;

            if self.rng.random_ratio(1, 150) {
                // The server dies after its commit, before anyone has heard of it.
                rig.step(batch);
                self.witness.lose_everyone(&rig);
                rig = rig.restart();
            } else {
                self.witness.step(&mut rig, batch);
            }
        }

        let leaving = self
            .witness
            .connections
            .keys()
            .map(|&connection| (connection, Event::Closed))
            .collect();
        self.witness.step(&mut rig, leaving);
        rig.pass(Duration::from_hours(1));
        self.witness.step(&mut rig, Vec::new());
        audit::closing_time(&rig, &self.witness)
    }

    fn act(&mut self, rig: &Rig) -> Vec<(ConnectionId, Event)> {
        let present = self.witness.connections.len();
        let wants_more =
            self.rng.random_range(0..MOST_CONNECTIONS * 2) >= present + MOST_CONNECTIONS;
        let someone = self.witness.connections.keys().copied().choose(&mut self.rng);
        let Some(connection) = someone.filter(|_| !wants_more) else {
            self.last_connection.0 += 1;
            let hello = self.rng.random_ratio(19, 20).then(|| said(&self.hello()));
            return [rig.opened()]
                .into_iter()
                .chain(hello)
                .map(|e| (self.last_connection, e))
                .collect();
        };
        match self.rng.random_range(0..200) {
            0..=5 => vec![(connection, Event::Closed)],
            6 => vec![(connection, Event::TooLong)],
            7..=8 => {
                let stubborn =
                    json!({"type": "move", "game": self.game(connection), "square": "D4"});
                (0..10).map(|_| (connection, said(&stubborn))).collect()
            }
            _ => vec![(connection, said(&self.message(connection)))],
        }
    }

    fn hello(&mut self) -> Value {
        let name = self.pick(json!(["ann", "ANN", "bob", "cy", "di", "ed", "house-x", null]));
        let token = match (name.as_str(), self.rng.random_range(0..10)) {
            (None | Some("ed"), _) | (_, 0) => None,
            (Some(name), _) => Some(name.to_lowercase().repeat(8)),
        };
        let kind = self.pick(json!(["bot", "human"]));
        json!({"type": "hello", "protocol": 1, "name": name, "token": token, "kind": kind})
    }

    fn message(&mut self, connection: ConnectionId) -> Value {
        let known = &self.witness.connections[&connection];
        let invitation = known.invitations.values().choose(&mut self.rng).map(|(asked, _)| *asked);
        let kept = known.kept_seats.choose(&mut self.rng).copied();
        let (game, last_game) =
            (self.game(connection), self.witness.connections[&connection].last_ended);
        match (self.rng.random_range(0..100), invitation, kept) {
            (0..=69, Some(asked), _) => {
                let square = asked.board.empty_squares().choose(&mut self.rng);
                json!({"type": "move", "game": asked.game, "square": square, "ply": asked.ply})
            }
            (0..=24, _, Some(seat)) => json!({"type": "resume", "game": seat.game, "me": seat.me}),
            (25..=34, ..) => json!({"type": "rematch", "game": last_game}),
            (35..=73, ..) => json!({
                "type": "seek",
                "room": self.pick(json!([null, null, "a", " A"])),
                "me": self.pick(json!([null, null, 1, 2])),
                "house": self.pick(json!([null, null, null, null, "random", "perfect"])),
                "standby": self.rng.random_ratio(1, 20),
            }),
            (74..=81, ..) => {
                let (square, ply) =
                    (Square::ALL.choose(&mut self.rng), self.pick(json!([null, 2])));
                json!({"type": "move", "game": game, "square": square, "ply": ply})
            }
            (82..=84, ..) => json!({"type": "resign", "game": game}),
            (85..=88, ..) => json!({"type": "watch", "game": game}),
            (89..=92, ..) => {
                json!({"type": "resume", "game": game, "me": self.pick(json!([1, 2]))})
            }
            (93..=95, ..) => json!({"type": "cancel"}),
            (96, ..) => self.hello(),
            _ => self.pick(json!([{"type": "ping"}, {"type": "games"}, {"type": "dance"}, []])),
        }
    }

    /// One of its own games, or one of the newest, or one that is yet to come.
    fn game(&mut self, connection: ConnectionId) -> u64 {
        let own = self.witness.connections[&connection].seats.keys().choose(&mut self.rng);
        let near = (self.witness.newest_game() + 1).saturating_sub(self.rng.random_range(0..10));
        own.filter(|_| self.rng.random()).map_or(near, |game| game.0)
    }

    #[expect(clippy::needless_pass_by_value, reason = "callers write the array in place")]
    fn pick(&mut self, choices: Value) -> Value {
        choices.as_array().unwrap().choose(&mut self.rng).unwrap().clone()
    }
}
