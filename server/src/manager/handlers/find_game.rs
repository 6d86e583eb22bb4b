//! Finds a game by its number, whether it is in memory or only in the store.

use ttt_protocol::internal::{AnyGameOver, ByMark, Rating};
use ttt_protocol::wire::{GameId, Problem, Profile};

use crate::manager::messages;
use crate::manager::problems::unreadable;
use crate::manager::records::{GameRecord, Lookup};
use crate::manager::state::State;

pub struct FoundGame {
    pub record: GameRecord,
    pub players: ByMark<Profile>,
    ratings: ByMark<Rating>,
}

impl FoundGame {
    /// Its result. A game without one is running, and so is in memory.
    pub fn game_over(&self) -> Option<AnyGameOver> {
        self.record.game_over(self.ratings, None)
    }
}

/// Memory comes first, since it is never behind the store.
pub fn find_game(
    state: &State,
    game: GameId,
    store: &impl Lookup,
) -> Result<Option<FoundGame>, Problem> {
    if let Some(table) = state.tables.get(game) {
        let record = table.record();
        let players = messages::profiles(state, game);
        return Ok(Some(FoundGame {
            record,
            players,
            ratings: state.accounts.ratings_in(&record),
        }));
    }
    if !state.tables.has_been_started(game) {
        return Ok(None);
    }
    let stored = store.game(game).map_err(|cause| unreadable(cause).about(game))?;
    // Only a change by hand leaves a running game in the store that memory does not hold.
    let finished = stored.filter(|stored| stored.record.ending.is_some());
    Ok(finished.map(|stored| FoundGame {
        record: stored.record,
        players: stored.profiles(),
        ratings: stored.accounts.map(|account| account.stats[stored.record.variant()].rating()),
    }))
}
