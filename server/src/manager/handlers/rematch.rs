//! The same two again, with sides swapped.

use ttt_protocol::Mark;
use ttt_protocol::wire::{GameId, Problem};

use super::own_series::OwnSeries;
use super::series::lapses_at;
use super::start::{NewGame, start_game};
use crate::manager::event::ConnectionId;
use crate::manager::lobby::Candidate;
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
    let finished = state.series.get(game).or(state.rematches.finished_game(game).copied());
    if let Some(finished) = finished {
        state.clients.variants(connection).check(finished.variant())?;
    }
    let series = OwnSeries::of_game(state, connection, game).filter(OwnSeries::is_between_games);
    let series = series.as_ref();
    if let Some(series) = series
        && let Some(candidate) = series.seek_of_friend(state, None)
    {
        return accept_seek(state, series, candidate);
    }

    // One who agrees is not refused, since the other would wait in vain.
    if state.rematches.asker(game).is_none() || series.is_some_and(|own| takes_over(state, own)) {
        state.check_game_rate(connection)?;
        if let Some(series) = series {
            series.count_request(state)?;
        }
    }
    let mut stands_until = None;
    if let Some(series) = series {
        join_offer(state, series, waits);
        if waits && series.latest.is_between_people() {
            stands_until = Some(lapses_at(state, &series.latest));
        }
    }

    let agreed = state.rematches.ask(connection, game, stands_until, &mut state.outputs)?;
    let Some(Agreed { after, me, opponent }) = agreed else { return Ok(()) };
    for player in [Some(connection), opponent.connection()].into_iter().flatten() {
        state.check_limit(player)?;
    }
    state.check_searches(connection, opponent)?;
    start_game(state, &NewGame::rematch(&after, me, connection, opponent));
    Ok(())
}

/// The friend has asked for the next game by a seek in their room.
fn accept_seek(state: &mut State, series: &OwnSeries, candidate: Candidate) -> Result<(), Problem> {
    state.check_limit(series.connection)?;
    let seek = state.lobby.take(candidate);
    let friend = Occupant::Client(seek.connection);
    let mut new_game = NewGame::rematch(&series.latest, series.me, series.connection, friend);
    new_game.side = seek.side.map(Mark::other);
    new_game.move_time = seek.move_time.or(new_game.move_time);
    start_game(state, &new_game);
    Ok(())
}

/// Whether another connection of the same name has asked already.
fn takes_over(state: &State, series: &OwnSeries) -> bool {
    let asker = state.rematches.asker(series.latest.id);
    asker.is_some_and(|(mark, connection)| mark == series.me && connection != series.connection)
}

/// In a series the offer belongs to the names, so any of their connections can take it up anew.
fn join_offer(state: &mut State, series: &OwnSeries, waits: bool) {
    let game = series.latest.id;
    if takes_over(state, series) {
        // Whether the request stands is now for this connection to say.
        state.rematches.end_if_standing(game, &mut state.outputs);
    }
    let was_open = state.rematches.is_open(game);
    if !was_open {
        state.rematches.open(&series.latest, state.now.instant);
    }
    state.rematches.join(game, series.me, Occupant::Client(series.connection), &mut state.outputs);

    // A friend who has declined this very offer is asked again only by a new request that will wait.
    let asks_anew = !was_open || (waits && state.rematches.asker(game).is_none());
    let house = state.accounts.house_level(series.friend(), series.latest.variant());
    let house = house.map(Occupant::House);
    if let Some(friend) = house.or(series.connection_of_friend(state).map(Occupant::Client))
        && asks_anew
    {
        state.rematches.join(game, series.me.other(), friend, &mut state.outputs);
    }
}
