//! From seeks that fit to their game.

use ttt_protocol::Mark;

use super::start::{NewGame, Origin, start_game};
use super::waiting::tell_waiting;
use crate::manager::lobby::{Candidate, Lobby, LobbySeek};
use crate::manager::state::State;
use crate::manager::table::Occupant;

/// Starts a game for a new seek, or lets it wait. Returns whether any game has started.
pub fn pair_or_wait(state: &mut State, seek: LobbySeek) -> bool {
    let has_started = pair_or_add(state, seek);
    if !has_started {
        tell_waiting(state, &seek);
    }
    has_started
}

fn pair_or_add(state: &mut State, seek: LobbySeek) -> bool {
    if seek.standby {
        let added = state.lobby.add(seek);
        return pair_waiting(state, added);
    }
    let Some(candidate) = find_candidate_suspending_full(state, &seek) else {
        state.lobby.add(seek);
        return false;
    };
    let earlier = state.lobby.take(candidate);
    pair(state, &earlier, &seek);
    true
}

/// Lets seeks that were suspended meet those who have come since.
pub fn pair_woken(state: &mut State) {
    while let Some(woken) = state.lobby.return_woken() {
        pair_waiting(state, woken);
    }
}

pub fn pair(state: &mut State, earlier: &LobbySeek, later: &LobbySeek) {
    let new_game = NewGame {
        connection: later.connection,
        opponent: Occupant::Client(earlier.connection),
        variant: later.variant,
        side: later.side.or(earlier.side.map(Mark::other)),
        move_time: earlier.move_time.or(later.move_time),
        room: later.room,
        origin: Origin::Lobby,
    };
    start_game(state, &new_game);
}

/// Pairs a seek that is in the lobby: once, or on standby with as many as it can take. Returns
/// whether any game has started.
fn pair_waiting(state: &mut State, waiting: Candidate) -> bool {
    let seek = state.lobby.get(waiting);
    let mut has_started = false;
    while let Some(candidate) = find_candidate_suspending_full(state, &seek) {
        if is_full(state, &seek) {
            state.lobby.suspend(waiting);
            break;
        }
        let other = state.lobby.take(candidate);
        if !seek.standby {
            state.lobby.take(waiting);
        }
        if Lobby::is_earlier(waiting, candidate) {
            pair(state, &seek, &other);
        } else {
            pair(state, &other, &seek);
        }
        has_started = true;
        if !seek.standby {
            break;
        }
    }
    has_started
}

/// The earliest seek that fits and can take a game. Those that cannot are suspended on the way.
fn find_candidate_suspending_full(state: &mut State, seek: &LobbySeek) -> Option<Candidate> {
    loop {
        let candidate = state.lobby.find_candidate(seek)?;
        if !is_full(state, &state.lobby.get(candidate)) {
            return Some(candidate);
        }
        state.lobby.suspend(candidate);
    }
}

/// An ordinary seek never is, since its game takes its place under the limit.
fn is_full(state: &State, seek: &LobbySeek) -> bool {
    let has_enough = |most: u32| state.tables.games_of(seek.connection) >= most as usize;
    seek.standby && (state.is_at_limit(seek.connection) || seek.at_once.is_some_and(has_enough))
}
