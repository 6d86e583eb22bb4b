//! Holds the server to telling of Ultimate only those who have asked for it.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use ttt_protocol::wire::{ClientMessage, ServerMessage, Variant};

use super::exchange::Exchange;
use crate::manager::{Changes, ConnectionId, Output};
use crate::simulated_server::SimulatedServer;

#[derive(Default)]
pub struct VariantCheck {
    /// Whether they know it is settled by the hello that is welcomed.
    knowing: BTreeSet<ConnectionId>,
    ultimate_games: BTreeSet<u64>,
}

impl VariantCheck {
    pub fn follow(&mut self, exchanges: &[Exchange], server: &SimulatedServer) {
        let Changes { started, .. } = &server.engine.changes;
        let ultimate = started.iter().filter(|game| game.variant() == Variant::Ultimate);
        self.ultimate_games.extend(ultimate.map(|game| game.id.0));

        for Exchange { request, outputs } in exchanges {
            for (connection, output) in outputs {
                if self.knowing.contains(connection) {
                    continue;
                }
                let message = match output {
                    Output::Send(message) => json!(message),
                    Output::Update(told) => json!(ServerMessage::Tournament(told.clone())),
                    Output::Query(query) => json!(server.ask(query)),
                    Output::Close => continue,
                };
                if message["type"] == "welcome" && names_ultimate(request.as_ref()) {
                    self.knowing.insert(*connection);
                } else if message["type"] != "error" {
                    assert!(!self.tells_of_ultimate(&message), "{connection:?} was told {message}");
                }
            }
        }
    }

    /// A damaged game may turn into one of the other variant.
    pub fn forget(&mut self, game: u64) {
        self.ultimate_games.remove(&game);
    }

    fn tells_of_ultimate(&self, value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().any(|item| self.tells_of_ultimate(item)),
            Value::Object(fields) => {
                value["variant"] == "ultimate"
                    || value["game"]
                        .as_u64()
                        .is_some_and(|game| self.ultimate_games.contains(&game))
                    || fields.values().any(|field| self.tells_of_ultimate(field))
            }
            _ => false,
        }
    }
}

fn names_ultimate(request: Option<&(ConnectionId, ClientMessage)>) -> bool {
    matches!(request, Some((_, ClientMessage::Hello(hello))) if hello.variants.contains(&Variant::Ultimate))
}
