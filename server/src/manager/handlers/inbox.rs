//! What waits for a name. It is asked for and not pushed, so that no stranger can flood a player.

use std::sync::Arc;

use ttt_protocol::internal::VARIANTS;
use ttt_protocol::wire::{Challenge, Inbox, RematchRequest, ServerMessage, Variant};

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
    let challenges = VARIANTS.map(|variant| challenges(state, connection, variant)).concat();
    let inbox = Inbox::new(name_of(state, connection), seats, rematches.collect(), challenges);
    state.outputs.send(connection, ServerMessage::Inbox(inbox));
}

fn challenges(state: &State, connection: ConnectionId, variant: Variant) -> Vec<Challenge> {
    let mut challenges = Vec::new();
    if !state.clients.variants(connection).contains(variant) {
        return challenges;
    }
    let seekers = state.lobby.challengers(state.clients.player(connection).fingerprint, variant);
    for other in seekers.take(INBOX_ROWS).filter(|&other| other != connection) {
        let challenge = Challenge::new(name_of(state, other), variant);
        if !challenges.contains(&challenge) {
            challenges.push(challenge);
        }
    }
    challenges
}

fn name_of(state: &State, connection: ConnectionId) -> Arc<str> {
    state.clients.player(connection).name.text().clone()
}
