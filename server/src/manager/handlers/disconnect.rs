//! A connection closes, and leaves its seeks, offers, watches, seats and tournaments.

use ttt_protocol::Mark;
use ttt_protocol::wire::{GameId, Problem, Reason};

use super::finish::finish_game;
use super::watch::show_to_humans;
use super::{friends, friends_room};
use crate::limits;
use crate::manager::event::ConnectionId;
use crate::manager::messages;
use crate::manager::state::State;
use crate::manager::table::Occupant;

/// Says why, and closes the connection.
pub fn close_with(state: &mut State, connection: ConnectionId, problem: Problem) {
    state.outputs.send_error(connection, problem);
    close(state, connection);
}

pub fn close(state: &mut State, connection: ConnectionId) {
    state.outputs.close(connection);
    friends::withdraw_seeks(state, connection);
    state.rematches.decline_all(connection, &mut state.outputs);
    state.tables.remove_watcher(connection);
    state.last_watched.remove(connection);
    state.tournament_followers.unfollow(connection);
    while let Some((game, mark)) = state.tables.first_seat_of(connection) {
        leave_seat(state, game, mark);
    }
    if let Some(player) = state.clients.remove(connection) {
        state.tournaments.on_disconnect(connection, player.id);
        state.accounts.drop_if_unused(player.id);
        friends_room::update(state, player.id);
    }
}

/// Keeps a seat for the grace. Against the house nobody waits, so a person has its whole clock.
pub fn keep_seat(state: &mut State, game: GameId, mark: Mark) {
    let table = &state.tables[game];
    let player = &table.seats[mark].player;
    let keeps_nobody_waiting = player.is_known_person()
        && matches!(table.seats[mark.other()].occupant, Occupant::House(_))
        && state.tables.games_of_player(player.id) <= limits::KEPT_HOUSE_GAMES;
    let clock = table.referee.terms().move_time[mark].filter(|_| keeps_nobody_waiting);
    let until = state.now.instant + state.times.grace.max(clock.unwrap_or_default());
    state.tables.set_occupant(game, mark, Occupant::Away { until });
}

/// A guest loses at once, since it could not prove that a seat is its own.
fn leave_seat(state: &mut State, game: GameId, mark: Mark) {
    keep_seat(state, game, mark);
    let seats = &state.tables[game].seats;
    if !seats[mark].player.claimed {
        state.tables.with_referee(game, |referee| referee.forfeit(mark, Reason::Disconnected));
        finish_game(state, game);
        return;
    }
    if let Some(opponent) = seats[mark.other()].occupant.connection() {
        state.outputs.send(opponent, messages::away(state, game, mark));
    }
    show_to_humans(state, game);
}
