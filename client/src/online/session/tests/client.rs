//! A real session on a simulated connection, which can lose what is on its way.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use ttt_protocol::internal::AnyMessage;
use ttt_protocol::wire::{ClientMessage, GameId, Hello, Seek, ServerMessage, Variant};
use ttt_server::simulated_server::ConnectionId;

use crate::online::{GameResult, Goal, OpenTurn, Session, SessionEvent};

pub struct SimulatedClient {
    pub name: &'static str,
    pub goal: Goal,
    seek: Seek,
    /// That of its last welcome.
    connection_id: Option<u64>,
    /// It begins with the first welcome.
    pub session: Option<Session>,
    pub wire: Option<Wire>,
    /// The turns that it has been told of, and has not answered.
    pub turns: Vec<OpenTurn>,
    /// Its running games, by the events that it has been told.
    pub running: Vec<GameId>,
    pub results: BTreeMap<GameId, GameResult>,
    /// How many games it has played on after a lost connection.
    pub resumed: usize,
    pub has_reached_goal: bool,
}

/// One connection, with what is on its way in each direction.
pub struct Wire {
    pub id: ConnectionId,
    pub to_server: VecDeque<ClientMessage>,
    pub to_client: VecDeque<AnyMessage>,
    is_welcomed: bool,
}

impl SimulatedClient {
    pub fn new(name: &'static str, goal: Goal, seek: Seek) -> Self {
        Self {
            name,
            goal,
            seek,
            connection_id: None,
            session: None,
            wire: None,
            turns: Vec::new(),
            running: Vec::new(),
            results: BTreeMap::new(),
            resumed: 0,
            has_reached_goal: false,
        }
    }

    pub fn connect(&mut self, id: ConnectionId) {
        let mut hello = Hello::default();
        hello.name = Some(self.name.into());
        hello.token = Some(self.name.repeat(16));
        hello.kind = Some(self.goal.kind());
        hello.variants = vec![Variant::Ultimate];
        hello.replaces = self.connection_id;
        let to_server = [ClientMessage::Hello(hello)].into();
        self.wire = Some(Wire { id, to_server, to_client: VecDeque::new(), is_welcomed: false });
    }

    pub fn is_welcomed(&self) -> bool {
        self.wire.as_ref().is_some_and(|wire| wire.is_welcomed)
    }

    /// Loses the connection, and all that is on its way.
    pub fn disconnect(&mut self) -> Option<ConnectionId> {
        let wire = self.wire.take()?;
        if wire.is_welcomed {
            self.command(|session| session.on_connection_lost("cut".into()));
        }
        Some(wire.id)
    }

    /// Reads one message, and returns whether there was one.
    pub fn receive(&mut self, now: Instant) -> bool {
        let Some(wire) = &mut self.wire else { return false };
        let Some(message) = wire.to_client.pop_front() else { return false };
        if let AnyMessage::Other(ServerMessage::Welcome(welcome)) = message {
            wire.is_welcomed = true;
            self.connection_id = welcome.connection_id;
            match &mut self.session {
                Some(session) => session.on_reconnected(&welcome).unwrap(),
                None => {
                    self.session =
                        Some(Session::new(self.goal, self.seek.clone(), &welcome).unwrap());
                }
            }
            self.carry_on();
        } else {
            self.command(|session| session.on_message(message, String::new(), now).unwrap());
        }
        true
    }

    pub fn command(&mut self, give: impl FnOnce(&mut Session)) {
        if let Some(session) = &mut self.session {
            give(session);
            self.carry_on();
        }
    }

    /// Sends what the session has to say, and takes in its events.
    fn carry_on(&mut self) {
        while let Some(event) = self.session.as_mut().and_then(Session::next_event) {
            self.on_event(event);
        }
        let outgoing = self.session.iter_mut().flat_map(Session::take_outgoing);
        match &mut self.wire {
            Some(wire) if wire.is_welcomed => wire.to_server.extend(outgoing),
            _ => outgoing.for_each(drop),
        }
    }

    fn on_event(&mut self, event: SessionEvent) {
        match event {
            SessionEvent::Started { game, is_resumed, .. } => {
                assert_eq!(self.running.contains(&game), is_resumed, "game {game} began twice");
                assert!(!self.results.contains_key(&game), "game {game} began after its end");
                if is_resumed {
                    self.resumed += 1;
                } else {
                    self.running.push(game);
                }
                assert!(self.running.len() == 1 || self.goal == Goal::Stay, "two games at once");
            }
            SessionEvent::YourTurn(turn) => {
                assert!(self.running.contains(&turn.game), "a turn outside a game");
                self.turns.push(turn);
            }
            SessionEvent::Ended { result, .. } => {
                assert!(self.running.contains(&result.game), "a game ended that had not begun");
                self.running.retain(|&game| game != result.game);
                self.results.insert(result.game, result);
            }
            SessionEvent::GoalReached => self.has_reached_goal = true,
            SessionEvent::Abandoned { why, .. } | SessionEvent::Warning(why) => {
                panic!("{}: {why}", self.name)
            }
            _ => {}
        }
    }
}
