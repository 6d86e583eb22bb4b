//! Two people keep their room to themselves while both are connected, and neither has turned to
//! another game. Meanwhile their seeks there are *held*: each fits only the friend's.

use ttt_protocol::Mark;

use crate::manager::event::ConnectionId;
use crate::manager::player_id::PlayerId;
use crate::manager::records::GameRecord;
use crate::manager::state::State;

/// Whether the room of a series' `latest` game belongs to its two people just now.
pub fn is_theirs(state: &State, latest: &GameRecord) -> bool {
    let is_here = |person| state.clients.of_owner(person).next().is_some();
    latest.friends_room().is_some()
        && latest.seats.into_iter().all(|seat| is_here(seat.player))
        && state.series.is_kept_up(latest)
}

/// Holds the seeks that wait in the room of a person's newest series if that room is theirs, and
/// else releases them. Call it when that may have changed.
pub fn update(state: &mut State, person: PlayerId) {
    let Some(latest) = state.series.newest_of(person) else { return };
    let Some(room) = latest.friends_room().filter(|_| is_theirs(state, &latest)) else {
        state.lobby.release(latest.pair());
        return;
    };
    let names = latest.seats.map(|seat| {
        state.clients.name_of_owner(seat.player).expect("both are here if the room is theirs")
    });
    for mark in Mark::ALL {
        state.lobby.hold(latest.pair(), room, names[mark], names[mark.other()]);
    }
}

/// A connection wants another game than the next of its series.
pub fn turn_away(state: &mut State, connection: ConnectionId) {
    let player = state.clients.player(connection);
    if player.is_known_person() {
        give_up(state, player.id);
    }
}

/// Opens the room of a person's newest series to anyone.
pub fn give_up(state: &mut State, person: PlayerId) {
    if let Some(latest) = state.series.give_up(person) {
        state.lobby.release(latest.pair());
    }
}
