//! What waits for a name. It is asked for and not pushed, so that no stranger can flood a player.

use std::sync::Arc;

use ttt_protocol::internal::ByVariant;
use ttt_protocol::wire::{Inbox, RematchRequest, ServerMessage, Variant};

use super::own_series::OwnSeries;
use crate::limits::INBOX_ROWS;
use crate::manager::event::ConnectionId;
use crate::manager::messages;
use crate::manager::state::State;

pub fn send_inbox(state: &mut State, connection: ConnectionId) {
    let seats = messages::listed_seats(state, connection).take(INBOX_ROWS).collect();
    let rematches = OwnSeries::all_of(state, connection).filter_map(|series| {
        let asker = name_of(state, series.waiting_friend(state)?);
        Some(RematchRequest::new(series.latest.id, series.me, asker, series.latest.variant()))
    });
    let challenges = ByVariant::from_fn(|variant| challengers(state, connection, variant));
    let inbox = Inbox::new(name_of(state, connection), seats, rematches.collect(), challenges);
    state.outputs.send(connection, ServerMessage::Inbox(inbox));
}

fn challengers(state: &State, connection: ConnectionId, variant: Variant) -> Vec<Arc<str>> {
    let mut names = Vec::new();
    if !state.clients.variants(connection).contains(variant) {
        return names;
    }
    let seekers = state.lobby.challengers(state.clients.player(connection).fingerprint, variant);
    for other in seekers.take(INBOX_ROWS).filter(|&other| other != connection) {
        let name = name_of(state, other);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn name_of(state: &State, connection: ConnectionId) -> Arc<str> {
    state.clients.player(connection).name.text().clone()
}
