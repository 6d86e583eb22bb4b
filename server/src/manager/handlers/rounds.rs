//! Tournaments go from game to game and from round to round, at the end of each batch.

use std::collections::BTreeMap;
use std::sync::Arc;

use ttt_protocol::Mark;
use ttt_protocol::internal::Referee;
use ttt_protocol::wire::{GameId, ServerMessage, TournamentStatus};

use super::finish::finish_game;
use super::start::{NewGame, Origin, start_game};
use crate::manager::event::ConnectionId;
use crate::manager::player_id::PlayerId;
use crate::manager::state::State;
use crate::manager::table::Occupant;
use crate::manager::tournament_record::{TournamentCode, TournamentTerms};

pub fn go_on(state: &mut State) {
    while let Some(code) = state.tournaments.pop_idle(state.now) {
        end_early(state, code);
    }
    for code in state.tournaments.woken(state.now.instant) {
        if state.tournaments[code].record().status() == TournamentStatus::Running {
            play_on(state, code);
        }
        if state.tournaments.take_news(code) {
            state.tournament_followers.on_change(code);
        }
    }
    tell_askers_and_followers(state);
}

/// Aborts the running games, and lets the standings stand.
pub fn end_early(state: &mut State, code: TournamentCode) {
    let round = state.tournaments[code].record().scoreboard.this_round();
    let games: Vec<GameId> = round.iter().flat_map(|pairing| pairing.games.clone()).collect();
    for game in games {
        if state.tables.get(game).is_some_and(|table| !table.is_over()) {
            state.tables.with_referee(game, Referee::abort);
            finish_game(state, game);
        }
    }
    finish(state, code);
}

/// A player's seat in a running game of the tournament.
pub fn seat_of(state: &State, code: TournamentCode, player: PlayerId) -> Option<(GameId, Mark)> {
    let mut seats = state.tables.seats_of_player(player);
    seats.find(|&(game, _)| state.tables[game].setup.tournament == Some(code))
}

/// It ends one round at most, so that many rounds of forfeits do not hold up other games.
fn play_on(state: &mut State, code: TournamentCode) {
    start_due_games(state, code);
    let record = state.tournaments[code].record();
    if !record.scoreboard.is_round_over() {
        return;
    }
    if record.scoreboard.rounds.len() >= record.round_count() {
        finish(state, code);
        return;
    }
    send_entries(state, code);
    state.tournaments.update(code, |tournament| tournament.pair_next_round(state.now.instant));
    start_due_games(state, code);
}

fn start_due_games(state: &mut State, code: TournamentCode) {
    let now = state.now.instant;
    let TournamentTerms { variant, move_time, .. } = state.tournaments[code].record().header.terms;
    for players in state.tournaments.update(code, |tournament| tournament.take_due_games(now)) {
        let new_game = NewGame {
            connection: players.x,
            opponent: Occupant::Client(players.o),
            variant,
            side: Some(Mark::X),
            move_time: Some(move_time),
            room: None,
            origin: Origin::Tournament(code),
        };
        start_game(state, &new_game);
    }
}

fn finish(state: &mut State, code: TournamentCode) {
    state.tournaments.finish(code);
    send_entries(state, code);
}

fn send_entries(state: &mut State, code: TournamentCode) {
    for (connection, entry) in state.tournaments[code].entries() {
        state.outputs.send(connection, ServerMessage::Entry(entry));
    }
}

/// All who hear of one tournament in one batch share one message, since it can be large.
fn tell_askers_and_followers(state: &mut State) {
    let mut messages = BTreeMap::new();
    let mut message_of = |state: &State, code: TournamentCode| {
        let message = || Arc::new(state.tournaments[code].record().message());
        messages.entry(code).or_insert_with(message).clone()
    };

    for (asker, code) in state.tournament_followers.take_askers() {
        if state.clients.is_open(asker) {
            state.outputs.send(asker, ServerMessage::Tournament(message_of(state, code)));
            note_told(state, asker, code);
        }
    }
    let rows_of = |code| state.tournaments[code].record().entrants.len();
    let mut due = state.tournament_followers.take_due(state.now.instant, rows_of);
    due.sort_by_key(|&(_, code)| code);
    for (follower, code) in due {
        state.outputs.update(follower, message_of(state, code));
        note_told(state, follower, code);
    }
}

fn note_told(state: &mut State, connection: ConnectionId, code: TournamentCode) {
    let followers = &mut state.tournament_followers;
    if !followers.follows(connection, code) {
        return;
    }
    if state.tournaments.unfinished(code).is_some() {
        followers.follow(connection, code, state.now.instant);
    } else {
        followers.unfollow(connection);
    }
}
