//! Two people between the games of their series.
//!
//! Either asks for the next game by `rematch`, or by a seek in their room, and the other may answer
//! in either way.

use ttt_protocol::wire::{Problem, ServerMessage, Status};

use super::friends_room;
use super::own_series::OwnSeries;
use super::pair::{pair, pair_or_wait};
use super::start::{NewGame, start_game};
use crate::manager::event::ConnectionId;
use crate::manager::lobby::LobbySeek;
use crate::manager::state::State;
use crate::manager::table::Occupant;

/// The newest series in its room that a person's seek can go on with.
pub fn series_sought(state: &State, seek: &LobbySeek) -> Option<OwnSeries> {
    let room = seek.room?;
    if seek.standby || !state.clients.player(seek.connection).is_known_person() {
        return None;
    }
    let series = OwnSeries::all_of(state, seek.connection).find(|series| {
        let names_friend = || seek.opponent == state.clients.name_of_owner(series.friend());
        series.latest.friends_room() == Some(room) && (seek.opponent.is_none() || names_friend())
    })?;
    // In a room that has been given up, somebody else who waits there comes first.
    let waiting = state.lobby.find_candidate(seek);
    let is_for_another = waiting.is_some_and(|other| !series.is_of_friend(state, other.connection));
    (!is_for_another || friends_room::is_theirs(state, &series.latest)).then_some(series)
}

/// A seek in their room accepts the friend's wish for the next game, or is one.
pub fn seek_next_game(
    state: &mut State,
    mut seek: LobbySeek,
    series: &OwnSeries,
) -> Result<(), Problem> {
    if let Some(friend) = series.request_of_friend(state) {
        return accept_request(state, &seek, series, friend);
    }
    if seek.opponent.is_none() && friends_room::is_theirs(state, &series.latest) {
        seek.opponent = state.clients.name_of_owner(series.friend());
        seek.held_for = Some(series.latest.pair());
    }
    let candidate = state.lobby.find_candidate(&seek);
    if !candidate.is_some_and(|candidate| series.is_of_friend(state, candidate.connection)) {
        series.count_request(state)?;
    }
    let friend = series.connection_of_friend(state);
    turn_to_series(state, series, friend);

    let has_started = pair_or_wait(state, seek);
    let has_gone_on = state.series.get(series.latest.id).is_none();
    if series.is_between_games() && !has_gone_on {
        // A game that has started is then somebody else's.
        series.tell_friend(state, &if has_started { series.leaving() } else { series.wish() });
    }
    Ok(())
}

fn accept_request(
    state: &mut State,
    seek: &LobbySeek,
    series: &OwnSeries,
    friend: ConnectionId,
) -> Result<(), Problem> {
    // A friend who has asked in both ways must not be left with a seek for yet another game.
    if let Some(candidate) = series.seek_of_friend(state, seek.side) {
        turn_to_series(state, series, Some(candidate.connection));
        let earlier = state.lobby.take(candidate);
        pair(state, &earlier, seek);
        return Ok(());
    }
    state.check_limit(friend)?;
    turn_to_series(state, series, Some(friend));
    let mut new_game =
        NewGame::rematch(&series.latest, series.me, seek.connection, Occupant::Client(friend));
    new_game.side = seek.side;
    new_game.move_time = new_game.move_time.or(seek.move_time);
    start_game(state, &new_game);
    Ok(())
}

/// Turns away from every other game. The series' own offer ends without a word to the `friend`, who
/// is about to hear more.
fn turn_to_series(state: &mut State, series: &OwnSeries, friend: Option<ConnectionId>) {
    let untold = [Some(series.connection), friend];
    state.rematches.end(series.latest.id, &untold, &mut state.outputs);
    state.rematches.decline_all(series.connection, &mut state.outputs);
    let newest = state.series.newest_of(state.clients.player(series.connection).id);
    if newest.is_some_and(|newest| newest.id != series.latest.id) {
        friends_room::turn_away(state, series.connection);
    }
}

/// Takes back a connection's seeks, and tells each friend for whom nobody waits any more.
pub fn withdraw_seeks(state: &mut State, connection: ConnectionId) {
    if state.lobby.count_of(connection) == 0 {
        return;
    }
    // A bot's seeks were neither told nor counted, even under a person's name.
    if !state.clients.player(connection).is_known_person() {
        state.lobby.withdraw(connection);
        return;
    }
    let awaited: Vec<OwnSeries> = OwnSeries::all_of(state, connection)
        .filter(|series| series.is_seen_waiting(state))
        .collect();
    state.lobby.withdraw(connection);
    for series in awaited {
        if !series.is_seen_waiting(state) {
            series.tell_friend(state, &series.leaving());
        }
    }
}

/// A person who connects takes its place in the open offers again, and hears who waits for it.
pub fn arrive(state: &mut State, connection: ConnectionId) {
    let player = state.clients.player(connection);
    if !player.is_known_person() {
        return;
    }
    let person = player.id;
    let all: Vec<OwnSeries> = OwnSeries::all_of(state, connection).collect();
    for series in all {
        let game = series.latest.id;
        if state.rematches.is_open(game) && state.rematches.occupant(game, series.me).is_none() {
            state.rematches.join(game, series.me, Occupant::Client(connection), &mut state.outputs);
            if let Some(asker) = series.request_of_friend(state) {
                state.outputs.send(asker, ServerMessage::opponent(game, Status::Back));
            }
        }
        if series.waiting_friend(state).is_some() {
            state.outputs.send(connection, series.wish());
        }
    }
    friends_room::update(state, person);
}
