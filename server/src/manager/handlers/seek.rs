//! From a seek to a pair of players.

use rand::RngExt;
use ttt_protocol::Mark;
use ttt_protocol::internal::{ByMark, room_key};
use ttt_protocol::wire::{Code, Problem, Seek, ServerMessage};

use super::start::{Origin, seats_for, start_game, usual_terms};
use crate::limits;
use crate::manager::event::ConnectionId;
use crate::manager::lobby::{Candidate, LobbySeek, QueueKey};
use crate::manager::problems::bad_name;
use crate::manager::state::State;
use crate::manager::table::Occupant;

pub fn seek(state: &mut State, connection: ConnectionId, seek: &Seek) -> Result<(), Problem> {
    let room = room_key(seek.room.as_deref().unwrap_or_default()).map_err(bad_name)?;
    state.check_limit(connection)?;
    // A game against a seek on standby is limited by whoever asks for it.
    if seek.standby != Some(true) || seek.house.is_some() {
        state.check_game_rate(connection)?;
    }
    if state.tables.len() + state.lobby.len() >= limits::PER_SERVER {
        let why = format!("the server holds {} seeks and games; try later", limits::PER_SERVER);
        return Err(Problem::new(Code::Limit, why));
    }
    state.rematches.decline_all(connection, &mut state.outputs);

    if let Some(level) = seek.house {
        start_against(state, connection, seek.me, Occupant::House(level));
        return Ok(());
    }
    let queue = QueueKey { side: seek.me, standby: seek.standby.unwrap_or(false) };
    let seek = LobbySeek { connection, room, queue };
    if queue.standby {
        state.lobby.add(seek.clone());
        let started = pair_with_all(state, &seek);
        if started == 0 {
            state.outputs.send(connection, ServerMessage::Waiting);
        }
    } else if let Some(candidate) = find_candidate_suspending_full(state, &seek) {
        pair(state, &seek, candidate);
    } else {
        state.lobby.add(seek);
        state.outputs.send(connection, ServerMessage::Waiting);
    }
    Ok(())
}

pub fn cancel(state: &mut State, connection: ConnectionId) {
    state.lobby.withdraw(connection);
    state.rematches.decline_all(connection, &mut state.outputs);
    state.outputs.send(connection, ServerMessage::Cancelled);
}

/// Lets standby seeks that were suspended serve those who have waited since.
pub fn pair_woken(state: &mut State) {
    while let Some(connection) = state.lobby.pop_woken() {
        for seek in state.lobby.unsuspend(connection) {
            pair_with_all(state, &seek);
        }
    }
}

/// Pairs a standby seek with every seek that fits, up to its connection's limit. Returns how many
/// games that started.
fn pair_with_all(state: &mut State, standby: &LobbySeek) -> usize {
    let mut started = 0;
    while let Some(candidate) = find_candidate_suspending_full(state, standby) {
        if state.is_at_limit(standby.connection) {
            state.lobby.suspend(standby.connection);
            break;
        }
        pair(state, standby, candidate);
        started += 1;
    }
    started
}

/// The earliest seek that fits and can take a game. Standby seeks that cannot are suspended on the
/// way. An ordinary seek always can, since its game takes its place under the limit.
fn find_candidate_suspending_full(state: &mut State, seek: &LobbySeek) -> Option<Candidate> {
    loop {
        let candidate = state.lobby.find_candidate(seek)?;
        if !candidate.queue.standby || !state.is_at_limit(candidate.connection) {
            return Some(candidate);
        }
        state.lobby.suspend(candidate.connection);
    }
}

fn pair(state: &mut State, seek: &LobbySeek, candidate: Candidate) {
    state.lobby.take(candidate);
    let side = seek.queue.side.or(candidate.queue.side.map(Mark::other));
    start_against(state, seek.connection, side, Occupant::Client(candidate.connection));
}

/// Starts a game in which `connection` has `side`, or one drawn by lot.
fn start_against(
    state: &mut State,
    connection: ConnectionId,
    side: Option<Mark>,
    opponent: Occupant,
) {
    let side = side.unwrap_or_else(|| if state.rng.random() { Mark::X } else { Mark::O });
    let seats = seats_for(state, ByMark::seen_from(side, Occupant::Client(connection), opponent));
    let terms = usual_terms(state, &seats);
    start_game(state, seats, terms, Origin::Lobby);
}
