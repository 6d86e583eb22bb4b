//! What comes out of the manager.

use std::sync::Arc;

use ttt_protocol::wire::{Problem, ServerMessage, Tournament};

use super::event::{ConnectionId, Query};

/// What to do with a connection.
#[derive(Debug)]
pub enum Output {
    Send(ServerMessage),
    /// Send this to a follower, in place of an earlier one that has not been written yet.
    Update(Arc<Tournament>),
    /// Answer this from the store.
    Query(Query),
    Close,
}

/// The outputs of one batch, in order.
#[derive(Default)]
pub(super) struct Outputs(Vec<(ConnectionId, Output)>);

impl Outputs {
    pub fn send(&mut self, connection: ConnectionId, message: ServerMessage) {
        self.0.push((connection, Output::Send(message)));
    }

    pub fn send_error(&mut self, connection: ConnectionId, problem: Problem) {
        self.send(connection, ServerMessage::Error(problem));
    }

    pub fn update(&mut self, connection: ConnectionId, tournament: Arc<Tournament>) {
        self.0.push((connection, Output::Update(tournament)));
    }

    pub fn query(&mut self, connection: ConnectionId, query: Query) {
        self.0.push((connection, Output::Query(query)));
    }

    pub fn close(&mut self, connection: ConnectionId) {
        self.0.push((connection, Output::Close));
    }

    pub fn move_into(&mut self, taken: &mut Vec<(ConnectionId, Output)>) {
        taken.append(&mut self.0);
    }
}
