//! The same two again, with sides swapped.

use ttt_protocol::wire::{GameId, Problem};

use super::start::{Origin, seats_for, start_game, usual_terms};
use crate::manager::event::ConnectionId;
use crate::manager::state::State;
use crate::manager::table::Occupant;

pub fn rematch(state: &mut State, connection: ConnectionId, game: GameId) -> Result<(), Problem> {
    // One who agrees is not refused, since the other would wait in vain.
    if !state.rematches.is_asked_for(game) {
        state.check_game_rate(connection).map_err(|problem| problem.about(game))?;
    }
    let agreed = state.rematches.ask(connection, game, &mut state.outputs)?;
    let Some(occupants) = agreed else { return Ok(()) };
    for player in occupants.into_iter().filter_map(Occupant::connection) {
        state.check_limit(player).map_err(|problem| problem.about(game))?;
    }
    let seats = seats_for(state, occupants.swapped());
    let terms = usual_terms(state, &seats);
    start_game(state, seats, terms, Origin::Rematch { after: game });
    Ok(())
}
