//! The same two again, with sides swapped.

use std::time::Instant;

use ttt_protocol::Mark;
use ttt_protocol::wire::{GameId, Problem};

use super::friends::Friendship;
use super::start::{Pairing, start_game};
use crate::limits;
use crate::manager::event::ConnectionId;
use crate::manager::rematches::Agreed;
use crate::manager::state::State;
use crate::manager::table::Occupant;

/// With `waits`, a request to another person stands until their series lapses.
pub fn rematch(
    state: &mut State,
    connection: ConnectionId,
    game: GameId,
    waits: bool,
) -> Result<(), Problem> {
    ask(state, connection, game, waits).map_err(|problem| problem.about(game))
}

fn ask(
    state: &mut State,
    connection: ConnectionId,
    game: GameId,
    waits: bool,
) -> Result<(), Problem> {
    let series = Friendship::of_game(state, connection, game).filter(Friendship::is_between_games);
    if let Some(series) = series
        && let Some(candidate) = series.friends_seek(state, None)
    {
        state.check_limit(connection)?;
        let seek = state.lobby.take(candidate);
        let mut pairing = Pairing::rematch(
            series.latest,
            series.me,
            connection,
            Occupant::Client(seek.connection),
        );
        pairing.side = seek.side.map(Mark::other);
        pairing.move_time = seek.move_time.or(pairing.move_time);
        start_game(state, pairing);
        return Ok(());
    }

    // One who agrees is not refused, since the other would wait in vain.
    if state.rematches.asker(game).is_none() {
        state.check_game_rate(connection)?;
        if let Some(series) = series {
            series.count_request(state)?;
        }
    }
    let mut stands_until = None;
    if let Some(series) = series {
        join_offer(state, series, waits);
        if waits && series.latest.is_between_people() {
            stands_until = Some(lapses_at(state, series));
        }
    }

    let agreed = state.rematches.ask(connection, game, stands_until, &mut state.outputs)?;
    let Some(Agreed { after, me, opponent }) = agreed else { return Ok(()) };
    for player in [Some(connection), opponent.connection()].into_iter().flatten() {
        state.check_limit(player)?;
    }
    start_game(state, Pairing::rematch(after, me, connection, opponent));
    Ok(())
}

/// In a series the offer belongs to the names, so any of their connections can take it up anew.
fn join_offer(state: &mut State, series: Friendship, waits: bool) {
    let game = series.latest.id;
    let was_open = state.rematches.is_open(game);
    if !was_open {
        state.rematches.open(series.latest, state.now.instant);
    }
    state.rematches.join(game, series.me, Occupant::Client(series.connection), &mut state.outputs);

    // A friend who has declined this very offer is asked again only by one who will wait.
    let house = state.accounts.house_level(series.friend()).map(Occupant::House);
    if let Some(friend) = house.or(series.friends_connection(state).map(Occupant::Client))
        && (waits || !was_open)
    {
        state.rematches.join(game, series.me.other(), friend, &mut state.outputs);
    }
}

fn lapses_at(state: &State, series: Friendship) -> Instant {
    let ended_at = series.latest.ended_at.unwrap_or(state.now.wall);
    let passed = state.now.wall.duration_since(ended_at).unwrap_or_default();
    state.now.instant + limits::SERIES_TIME.saturating_sub(passed)
}
