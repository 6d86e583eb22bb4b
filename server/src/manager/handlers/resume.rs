//! A claimed name takes its seat back.

use ttt_protocol::Mark;
use ttt_protocol::wire::{Code, GameId, Problem, ServerMessage};

use super::find_game::find_game;
use super::play::continue_game;
use super::watch::show_to_humans;
use crate::manager::event::ConnectionId;
use crate::manager::messages;
use crate::manager::problems::unknown_game;
use crate::manager::records::Lookup;
use crate::manager::state::State;
use crate::manager::table::Occupant;

pub fn resume(
    state: &mut State,
    connection: ConnectionId,
    game: GameId,
    me: Mark,
    store: &impl Lookup,
) -> Result<(), Problem> {
    let no_seat = || unknown_game(game, "keeps no such seat for you; see the seats in welcome");
    let found = find_game(state, game, store)?.ok_or_else(no_seat)?;
    let seat = found.record.seats[me];
    let player = state.clients.player(connection);
    let is_owner = seat.claimed && player.claimed && seat.player == player.id;
    if !is_owner {
        return Err(no_seat());
    }
    let checked = state.clients.variants(connection).check(found.record.variant());
    checked.map_err(|problem| problem.about(game))?;
    if let Some(result) = found.game_over() {
        state.outputs.send(connection, messages::game_over(state, connection, result));
        return Ok(());
    }
    match state.tables[game].side_of(connection) {
        None => state.check_limit(connection).map_err(|problem| problem.about(game))?,
        Some(held) if held == me => {}
        // One connection never holds both seats.
        Some(_) => return Err(no_seat()),
    }
    take_seat(state, connection, game, me);
    Ok(())
}

pub fn take_seat(state: &mut State, connection: ConnectionId, game: GameId, me: Mark) {
    let now = state.now.instant;
    let before = state.tables.set_occupant(game, me, Occupant::Client(connection));
    let opponent = state.tables[game].seats[me.other()].occupant;
    // After a restart, play goes on once both are here.
    let ends_pause = state.tables[game].referee.is_paused() && !opponent.is_away();
    if ends_pause {
        state.tables.with_referee(game, |referee| referee.start(now));
    }

    state.outputs.send(connection, messages::start(state, connection, game, me));
    if opponent.is_away() {
        state.outputs.send(connection, messages::away(state, game, me.other()));
    }
    if before.is_away()
        && let Some(opponent) = opponent.connection()
    {
        let time_left = state.tables[game].time_left(now);
        state.outputs.send(opponent, ServerMessage::opponent_back(game, time_left));
    }
    if before.is_away() {
        show_to_humans(state, game);
    }
    if ends_pause || state.tables[game].referee.side_to_move() == Some(me) {
        continue_game(state, game);
    }

    if let Some(replaced) = before.connection().filter(|&old| old != connection) {
        let why = format!("another connection has resumed game {game}; play on there");
        state.outputs.send_error(replaced, Problem::new(Code::Replaced, why).about(game));
        state.lobby.wake(replaced);
    }
}
