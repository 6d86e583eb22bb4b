//! What comes out of the manager.

use ttt_protocol::wire::{Problem, ServerMessage};

use super::event::{ConnectionId, Query};

/// What to do with a connection.
#[derive(Debug)]
pub enum Output {
    Send(ServerMessage),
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
