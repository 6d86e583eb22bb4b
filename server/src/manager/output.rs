//! What comes out of the manager.

use std::mem;
use std::sync::Arc;

use ttt_protocol::internal::AnyMessage;
use ttt_protocol::wire::{Problem, ServerMessage, Tournament};

use super::event::{ConnectionId, Query};
use super::house::HouseTurn;

/// What to do with a connection.
#[derive(Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "nearly all are `Send`, and a box would cost each move"
)]
pub enum Output {
    Send(AnyMessage),
    /// Send this to a follower, in place of an earlier one that has not been written yet.
    Update(Arc<Tournament>),
    /// Answer this from the store.
    Query(Query),
    Close,
}

/// The outputs of one batch, in order.
#[derive(Default)]
pub(super) struct Outputs {
    to_connections: Vec<(ConnectionId, Output)>,
    house_turns: Vec<HouseTurn>,
}

impl Outputs {
    pub fn send(&mut self, connection: ConnectionId, message: impl Into<AnyMessage>) {
        self.to_connections.push((connection, Output::Send(message.into())));
    }

    pub fn send_error(&mut self, connection: ConnectionId, problem: Problem) {
        self.send(connection, ServerMessage::Error(problem));
    }

    pub fn update(&mut self, connection: ConnectionId, tournament: Arc<Tournament>) {
        self.to_connections.push((connection, Output::Update(tournament)));
    }

    pub fn query(&mut self, connection: ConnectionId, query: Query) {
        self.to_connections.push((connection, Output::Query(query)));
    }

    pub fn close(&mut self, connection: ConnectionId) {
        self.to_connections.push((connection, Output::Close));
    }

    pub fn ask_house(&mut self, turn: HouseTurn) {
        self.house_turns.push(turn);
    }

    pub fn take_house_turns(&mut self) -> Vec<HouseTurn> {
        mem::take(&mut self.house_turns)
    }

    /// The two lists change places, so that no output is copied.
    pub fn move_into(&mut self, taken: &mut Vec<(ConnectionId, Output)>) {
        taken.clear();
        mem::swap(taken, &mut self.to_connections);
    }
}
