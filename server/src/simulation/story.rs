//! A few connections to a simulated server, and what each has heard.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use ttt_protocol::wire::ServerMessage;

use super::events::event_from;
use crate::manager::{ConnectionEvent, ConnectionId, Output};
use crate::simulated_server::SimulatedServer;

pub const MOMENT: Duration = Duration::from_millis(1);

/// Keeps what each connection is told, as a word for each message: its type, or what matters more.
pub struct Story {
    pub server: SimulatedServer,
    heard: BTreeMap<ConnectionId, Vec<String>>,
    /// The last message of each type.
    last: BTreeMap<(ConnectionId, String), Value>,
}

impl Story {
    pub fn new() -> Self {
        Self { server: SimulatedServer::new(0), heard: BTreeMap::new(), last: BTreeMap::new() }
    }

    pub fn step(&mut self, events: Vec<(ConnectionId, ConnectionEvent)>) {
        for (connection, output) in self.server.step(events) {
            let message = match output {
                Output::Send(message) => json!(message),
                Output::Update(tournament) => json!(ServerMessage::Tournament(tournament)),
                Output::Query(query) => json!(self.server.ask(&query)),
                Output::Close => json!({"type": "closed"}),
            };
            let word =
                ["code", "status", "reason", "type"].iter().find_map(|key| message[key].as_str());
            self.heard.entry(connection).or_default().extend(word.map(str::to_owned));
            self.last.insert((connection, message["type"].as_str().unwrap().to_owned()), message);
        }
    }

    pub fn open(&mut self) -> ConnectionId {
        let connection = ConnectionId(self.heard.len() as u64);
        self.heard.insert(connection, Vec::new());
        self.step(vec![(connection, self.server.opened())]);
        connection
    }

    /// A person with a claimed name.
    #[track_caller]
    pub fn join(&mut self, name: &str) -> ConnectionId {
        self.join_hearing(name, "welcome")
    }

    #[track_caller]
    pub fn join_hearing(&mut self, name: &str, words: &str) -> ConnectionId {
        let connection =
            self.greet(json!({"kind": "human", "name": name, "token": name.repeat(16)}));
        self.hears(connection, words);
        connection
    }

    /// A new connection that has sent `hello` with these fields.
    pub fn greet(&mut self, mut hello: Value) -> ConnectionId {
        let connection = self.open();
        hello["type"] = "hello".into();
        hello["protocol"] = 1.into();
        self.says(connection, &hello);
        connection
    }

    /// Game 1, between ann and bob, with X to move.
    pub fn pair(&mut self) -> (ConnectionId, ConnectionId) {
        self.pair_in(None)
    }

    /// Game 1, which X has won.
    pub fn finished(&mut self) -> (ConnectionId, ConnectionId) {
        self.finished_in(None)
    }

    pub fn pair_in(&mut self, room: Option<&str>) -> (ConnectionId, ConnectionId) {
        let x = self.join("ann");
        let o = self.join("bob");
        self.says(x, &json!({"type": "seek", "room": room, "me": 1}));
        self.says(o, &json!({"type": "seek", "room": room}));
        self.hears(x, "waiting start invitation").hears(o, "start");
        (x, o)
    }

    pub fn finished_in(&mut self, room: Option<&str>) -> (ConnectionId, ConnectionId) {
        let (x, o) = self.pair_in(room);
        self.says(o, &json!({"type": "resign", "game": 1}));
        self.hears(x, "resigned").hears(o, "resigned");
        (x, o)
    }

    pub fn says(&mut self, connection: ConnectionId, message: &Value) -> &mut Self {
        self.step(vec![(connection, event_from(message))]);
        self
    }

    pub fn drops(&mut self, connection: ConnectionId) -> &mut Self {
        self.step(vec![(connection, ConnectionEvent::Closed)]);
        self
    }

    pub fn waits(&mut self, time: Duration) -> &mut Self {
        self.server.pass(time);
        self.step(Vec::new());
        self
    }

    pub fn waits_almost(&mut self, time: Duration) -> &mut Self {
        self.waits(time.saturating_sub(MOMENT))
    }

    pub fn restarted(self) -> Self {
        self.restarted_after(|_| {})
    }

    pub fn restarted_after(self, change: impl FnOnce(&Path)) -> Self {
        Self { server: self.server.restart_after(change), ..self }
    }

    /// The last message of this type that it has heard.
    #[track_caller]
    pub fn last(&self, connection: ConnectionId, kind: &str) -> &Value {
        &self.last[&(connection, kind.to_owned())]
    }

    /// Asserts the score in its last `start`: its own points, and the opponent's.
    #[track_caller]
    pub fn starts_at(&mut self, connection: ConnectionId, points: [u32; 2]) -> &mut Self {
        let start = self.last(connection, "start");
        let [own, other] = points;
        let by_side = if start["me"] == 1 { [own, other] } else { [other, own] };
        assert_eq!(start["score"], json!(by_side));
        self
    }

    /// Passes over all that has been heard so far.
    pub fn skip(&mut self) -> &mut Self {
        self.heard.values_mut().for_each(Vec::clear);
        self
    }

    /// Asserts all that it has heard since it was last asked.
    #[track_caller]
    pub fn hears(&mut self, connection: ConnectionId, words: &str) -> &mut Self {
        assert_eq!(self.heard.insert(connection, Vec::new()).unwrap().join(" "), words);
        self
    }
}
