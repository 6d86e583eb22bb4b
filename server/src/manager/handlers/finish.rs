//! What follows the end of a game: the score, ratings, the result, and either the offer of a
//! rematch or the count in its tournament.

use ttt_protocol::wire::{GameId, Kind};

use super::series;
use crate::manager::messages;
use crate::manager::state::State;

/// Call it once, when the referee has ended the game.
pub fn finish_game(state: &mut State, game: GameId) {
    if state.tables[game].setup.score.is_some() {
        state.tables.set_end_time(game, state.now.wall);
        series::record(state, &state.tables[game].record());
    }
    let record = state.tables[game].record();
    let before = state.accounts.ratings_in(&record);
    state.accounts.record_end(&record);
    let after = state.accounts.ratings_in(&record);

    let result = record.game_over(after, Some(before)).expect("a finished game has a result");
    for connection in state.tables.release(game) {
        state.outputs.send(connection, messages::game_over(state, connection, result));
        state.lobby.wake(connection);
    }

    if let Some(code) = record.setup.tournament {
        let times = state.tables[game].move_times;
        let now = state.now.instant;
        state.tournaments.update(code, |tournament| tournament.on_game_ended(&record, times, now));
    } else if record.seats.into_iter().any(|seat| seat.kind == Kind::Human) {
        let occupants = state.tables[game].occupants();
        state.rematches.offer(&record, occupants, state.now.instant, &mut state.outputs);
    }
}
