//! A connection closes, and leaves its seeks, offers, watches and seats.

use ttt_protocol::Mark;
use ttt_protocol::wire::{GameId, Problem, Reason, ServerMessage, Status};

use super::finish::finish_game;
use crate::manager::event::ConnectionId;
use crate::manager::state::State;
use crate::manager::table::Occupant;

/// Says why, and closes the connection.
pub fn close_with(state: &mut State, connection: ConnectionId, problem: Problem) {
    state.outputs.send_error(connection, problem);
    close(state, connection);
}

pub fn close(state: &mut State, connection: ConnectionId) {
    state.outputs.close(connection);
    state.lobby.withdraw(connection);
    state.rematches.decline_all(connection, &mut state.outputs);
    state.tables.remove_watcher(connection);
    while let Some((game, mark)) = state.tables.first_seat_of(connection) {
        leave_seat(state, game, mark);
    }
    if let Some(player) = state.clients.remove(connection) {
        state.accounts.drop_if_unused(player.id);
    }
}

/// A claimed name's seat is kept for the grace. A guest could not prove that it is its own.
fn leave_seat(state: &mut State, game: GameId, mark: Mark) {
    let until = state.now.instant + state.times.grace;
    state.tables.set_occupant(game, mark, Occupant::Away { until });

    let seats = &state.tables[game].seats;
    if !seats[mark].player.claimed {
        state.tables.with_referee(game, |referee| referee.forfeit(mark, Reason::Disconnected));
        finish_game(state, game);
    } else if let Some(opponent) = seats[mark.other()].occupant.connection() {
        state.outputs.send(opponent, ServerMessage::opponent(game, Status::Away));
    }
}
