//! What waits for a name. It is asked for and not pushed, so that no stranger can flood a player.

use ttt_protocol::wire::{Inbox, RematchRequest, ServerMessage};

use super::own_series::OwnSeries;
use crate::limits::INBOX_ROWS;
use crate::manager::event::ConnectionId;
use crate::manager::messages;
use crate::manager::state::State;

pub fn send_inbox(state: &mut State, connection: ConnectionId) {
    let player = state.clients.player(connection);
    let name_of = |other| state.clients.player(other).name.text().clone();

    let seats = messages::kept_seats(state, player).take(INBOX_ROWS).collect();
    let rematches = OwnSeries::all_of(state, connection).filter_map(|series| {
        let asker = series.waiting_friend(state)?;
        Some(RematchRequest::new(series.latest.id, series.me, name_of(asker)))
    });
    let seekers = state.lobby.challengers(player.fingerprint).take(INBOX_ROWS);
    let mut challenges = Vec::new();
    for name in seekers.filter(|&other| other != connection).map(name_of) {
        if !challenges.contains(&name) {
            challenges.push(name);
        }
    }

    let inbox = Inbox::new(player.name.text().clone(), seats, rematches.collect(), challenges);
    state.outputs.send(connection, ServerMessage::Inbox(inbox));
}
