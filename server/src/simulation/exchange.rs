//! One batch, as all that was said in it, in order.

use std::iter;

use serde_json::json;
use ttt_protocol::wire::ClientMessage;

use super::events::event_from;
use crate::manager::{ConnectionEvent, ConnectionId, Output};
use crate::simulated_server::SimulatedServer;

/// It pings after each event, so that its pongs show what each event has caused.
const MARKER: ConnectionId = ConnectionId(0);

/// An event and what it caused. The last one of a batch has no event, and holds what deadlines did.
pub struct Exchange {
    pub request: Option<(ConnectionId, ClientMessage)>,
    pub outputs: Vec<(ConnectionId, Output)>,
}

pub fn step(
    server: &mut SimulatedServer,
    batch: Vec<(ConnectionId, ConnectionEvent)>,
) -> Vec<Exchange> {
    let mut exchanges = Vec::new();
    let mut marked = Vec::new();
    // The marker's arrival is an event too: like any other, it can find that a series has lapsed,
    // and so start a game before the deadlines end another.
    for (connection, event) in iter::once((MARKER, server.opened())).chain(batch) {
        let request = match &event {
            ConnectionEvent::Message(message) => Some((connection, message.clone())),
            _ => None,
        };
        exchanges.push(Exchange { request, outputs: Vec::new() });
        marked.push((connection, event));
        marked.push((MARKER, event_from(&json!({"type": "ping"}))));
    }
    exchanges.push(Exchange { request: None, outputs: Vec::new() });
    marked.push((MARKER, ConnectionEvent::Closed));

    let mut pongs = 0;
    for (connection, output) in server.step(marked) {
        if connection != MARKER {
            exchanges[pongs].outputs.push((connection, output));
        } else if matches!(output, Output::Send(_)) {
            pongs += 1;
        }
    }
    exchanges
}
