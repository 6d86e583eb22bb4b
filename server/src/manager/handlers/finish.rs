//! What follows the end of a game: ratings, the result, and the offer of a rematch.

use ttt_protocol::wire::{GameId, GameOver, Kind, ServerMessage};

use crate::manager::state::State;

/// Call it once, when the referee has ended the game.
pub fn finish_game(state: &mut State, game: GameId) {
    let record = state.tables[game].record();
    let ending = record.ending.expect("only a game that is over is finished");
    state.accounts.record_end(&record);

    let result = GameOver::new(game, record.moves, ending);
    for connection in state.tables.release(game) {
        state.outputs.send(connection, ServerMessage::GameOver(result));
        state.lobby.wake(connection);
    }

    if record.seats.into_iter().any(|seat| seat.kind == Kind::Human) {
        let occupants = state.tables[game].occupants();
        state.rematches.offer(game, occupants, state.now.instant, &mut state.outputs);
    }
}
