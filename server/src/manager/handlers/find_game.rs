//! Finds a game by its number, whether it is in memory or only in the store.

use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::{GameId, GameOver, Problem, Profile};

use crate::manager::messages;
use crate::manager::records::{GameRecord, Lookup};
use crate::manager::state::State;

pub struct FoundGame {
    pub record: GameRecord,
    pub players: ByMark<Profile>,
}

impl FoundGame {
    /// Its result. A game without one is running, and so is in memory.
    pub fn game_over(&self) -> Option<GameOver> {
        let GameRecord { id, moves, ending, .. } = self.record;
        Some(GameOver::new(id, moves, ending?))
    }
}

/// Memory comes first, since it is never behind the store.
pub fn find_game(
    state: &State,
    game: GameId,
    store: &impl Lookup,
) -> Result<Option<FoundGame>, Problem> {
    if let Some(table) = state.tables.get(game) {
        return Ok(Some(FoundGame {
            record: table.record(),
            players: messages::profiles(state, game),
        }));
    }
    if !state.tables.has_been_started(game) {
        return Ok(None);
    }
    let stored = store.game(game).map_err(|problem| problem.about(game))?;
    // Only a change by hand leaves a running game in the store that memory does not hold.
    let finished = stored.filter(|stored| stored.record.ending.is_some());
    Ok(finished.map(|stored| FoundGame { record: stored.record, players: stored.profiles() }))
}
