//! What a seek is told when nobody fits it yet.

use ttt_protocol::wire::ServerMessage;

use super::friends_room;
use crate::manager::lobby::LobbySeek;
use crate::manager::messages;
use crate::manager::records::GameRecord;
use crate::manager::state::State;

pub fn tell_waiting(state: &mut State, seek: &LobbySeek) {
    state.outputs.send(seek.connection, ServerMessage::Waiting);
    let Some(game) = game_in_room(state, seek) else { return };
    let player = state.clients.player(seek.connection);
    let me = game.side_of(player.id).filter(|&mark| player.claimed && game.seats[mark].claimed);
    state.outputs.send(seek.connection, ServerMessage::occupied(game.id, me));
}

/// The game that runs in the seek's room. A human also hears of two friends who keep the room.
fn game_in_room(state: &State, seek: &LobbySeek) -> Option<GameRecord> {
    let room = seek.room?;
    if let Some(running) = state.tables.newest_in_room(room) {
        return Some(state.tables[running].record());
    }
    state.series.in_room(room).filter(|latest| {
        messages::is_human(state, seek.connection) && friends_room::is_theirs(state, latest)
    })
}
