//! Takes up the games that were running when the server stopped, and the series.

use ttt_protocol::Mark;
use ttt_protocol::internal::Referee;
use ttt_protocol::wire::Variant;

use super::disconnect::keep_seat;
use super::finish::finish_game;
use super::series;
use super::start::terms;
use crate::manager::player::Player;
use crate::manager::records::{GameRecord, SeatRecord, Setup};
use crate::manager::state::State;
use crate::manager::table::{Occupant, Table, TableSeat};

pub fn restore_series(state: &mut State, game: &GameRecord) {
    if game.setup.score.is_some() {
        series::record(state, game);
    }
}

/// The game stays paused until both players have resumed it.
pub fn restore_game(state: &mut State, game: &GameRecord) {
    let seats = game.seats.map(|seat| restore_seat(state, seat, game.variant()));
    let referee = Referee::new(game.moves, terms(state, &seats, game.setup.move_time));
    let tournament = game.setup.tournament.filter(|&code| {
        let record = state.tournaments.unfinished(code);
        record.is_some_and(|record| record.header.terms.variant == game.variant())
            && state.tournaments.update(code, |tournament| tournament.on_game_started(game))
    });
    let setup = Setup { tournament, ..game.setup };
    state.accounts.record_start(game);
    state.tables.add_stored(Table::new(game.id, seats, setup, referee, game.started_at));
    restore_series(state, &state.tables[game.id].record());
    for mark in Mark::ALL {
        if state.tables[game.id].seats[mark].occupant.is_away() {
            keep_seat(state, game.id, mark);
        }
    }

    // A guest cannot prove who it was. Only damage puts the house on both sides, or leaves a game
    // without its tournament.
    let has_guest = game.seats.into_iter().any(|seat| !seat.claimed);
    let waits_for_somebody = state.tables[game.id].deadline().is_some();
    if has_guest || !waits_for_somebody || tournament != game.setup.tournament {
        state.tables.with_referee(game.id, Referee::abort);
        finish_game(state, game.id);
    }
}

fn restore_seat(state: &State, seat: SeatRecord, variant: Variant) -> TableSeat {
    let SeatRecord { player: id, kind, claimed, previous } = seat;
    let name = state.accounts.get(id).name.clone();
    let occupant = match state.accounts.house_level(id, variant) {
        Some(level) => Occupant::House(level),
        None => Occupant::Away { until: state.now.instant + state.times.grace },
    };
    TableSeat { player: Player::new(id, name, kind, claimed), previous, occupant }
}
