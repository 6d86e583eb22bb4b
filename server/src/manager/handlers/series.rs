//! A series goes on with each of its games, and ends when it lapses or another takes its place.

use std::time::Instant;

use super::friends_room;
use crate::limits;
use crate::manager::records::GameRecord;
use crate::manager::state::State;

/// Takes note of a game of a series that has started or ended.
pub fn record(state: &mut State, game: &GameRecord) {
    let before = state.series.between(game.pair());
    if before.is_some_and(|before| before.id > game.id) {
        return;
    }
    let stays_in_room = |newest: GameRecord| {
        newest.pair() == game.pair() && newest.friends_room() == game.friends_room()
    };
    for person in game.people() {
        let newest = state.series.newest_of(person);
        if newest.is_some_and(|newest| newest.id < game.id && !stays_in_room(newest)) {
            friends_room::give_up(state, person);
        }
    }
    if let Some(before) = before {
        state.rematches.end_if_standing(before.id, &mut state.outputs);
    }
    state.series.record(game);
    for person in game.people() {
        friends_room::update(state, person);
    }
}

pub fn forget_lapsed(state: &mut State) {
    while let Some(latest) = state.series.pop_lapsed(state.now.wall) {
        state.lobby.release(latest.pair());
        state.rematches.end_if_standing(latest.id, &mut state.outputs);
    }
}

/// When the series lapses if `latest` stays its last game. One that runs has the whole time left.
pub fn lapses_at(state: &State, latest: &GameRecord) -> Instant {
    let ended_at = latest.ended_at.unwrap_or(state.now.wall);
    let passed = state.now.wall.duration_since(ended_at).unwrap_or_default();
    state.now.instant + limits::SERIES_TIME.saturating_sub(passed)
}

/// A lapse can wait for the next event, unless it may release a seek.
pub fn next_deadline(state: &State) -> Option<Instant> {
    if !state.lobby.holds_any() {
        return None;
    }
    state.series.next_to_lapse().map(|latest| lapses_at(state, &latest))
}
