//! What a session has to say, until it is taken.

use std::collections::VecDeque;

use ttt_protocol::wire::ClientMessage;

use super::event::SessionEvent;

#[derive(Default)]
pub(super) struct Output {
    /// While there is no connection these are dropped, and made anew for the next one.
    pub messages: Vec<ClientMessage>,
    pub events: VecDeque<SessionEvent>,
}

impl Output {
    /// For the server.
    pub fn send(&mut self, message: ClientMessage) {
        self.messages.push(message);
    }

    /// For the front end.
    pub fn tell(&mut self, event: SessionEvent) {
        self.events.push_back(event);
    }
}
