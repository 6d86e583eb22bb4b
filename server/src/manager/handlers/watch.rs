//! Showing a game to somebody who asks for it.

use ttt_protocol::internal::{AnyMessage, AnyPosition, ByMark};
use ttt_protocol::wire::{GameId, Problem};

use super::find_game::find_game;
use crate::manager::event::ConnectionId;
use crate::manager::messages;
use crate::manager::problems::unknown_game;
use crate::manager::records::Lookup;
use crate::manager::state::State;

pub fn watch(
    state: &mut State,
    connection: ConnectionId,
    game: GameId,
    store: &impl Lookup,
) -> Result<(), Problem> {
    let found = find_game(state, game, store)?
        .ok_or_else(|| unknown_game(game, "does not exist; choose one from the history"))?;
    let checked = state.clients.variants(connection).check(found.record.variant());
    checked.map_err(|problem| problem.about(game))?;
    if let Some(result) = found.game_over() {
        let mut last_position = AnyPosition::new(game, found.players, result.moves, None);
        last_position.score = found.record.setup.score.map(ByMark::into_array);
        state.outputs.send(connection, AnyMessage::Position(last_position));
        state.outputs.send(connection, messages::game_over(state, connection, result));
    } else {
        state.check_limit(connection).map_err(|problem| problem.about(game))?;
        state.tables.add_watcher(game, connection);
        state.outputs.send(connection, messages::position(state, game));
    }
    if messages::is_human(state, connection) {
        state.last_watched.set(connection, game);
    }
    Ok(())
}

/// Tells the humans who watch of a change that is no move: an absence, a return or a new name.
pub fn show_to_humans(state: &mut State, game: GameId) {
    for &watcher in &state.tables[game].watchers {
        if messages::is_human(state, watcher) {
            state.outputs.send(watcher, messages::position(state, game));
        }
    }
}
