//! What follows the end of a game: ratings, the result, and the offer of a rematch.

use ttt_protocol::Mark;
use ttt_protocol::wire::{GameId, GameOver, Kind, NewRating};

use crate::manager::messages;
use crate::manager::state::State;

/// Call it once, when the referee has ended the game.
pub fn finish_game(state: &mut State, game: GameId) {
    let record = state.tables[game].record();
    let ending = record.ending.expect("only a game that is over is finished");
    let before = state.accounts.ratings_in(&record);
    state.accounts.record_end(&record);
    let after = state.accounts.ratings_in(&record);

    let mut result = GameOver::new(game, record.moves, ending);
    if record.is_rated() {
        result.ratings =
            Some(Mark::ALL.map(|mark| NewRating::new(after[mark], Some(before[mark]))));
    }
    for connection in state.tables.release(game) {
        state.outputs.send(connection, messages::game_over(state, connection, result));
        state.lobby.wake(connection);
    }

    if record.seats.into_iter().any(|seat| seat.kind == Kind::Human) {
        let occupants = state.tables[game].occupants();
        state.rematches.offer(game, occupants, state.now.instant, &mut state.outputs);
    }
}
