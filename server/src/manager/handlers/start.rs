//! The one way in which a game starts.

use std::time::Duration;

use rand::RngExt;
use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyMoves, ByMark, Referee, Terms};
use ttt_protocol::wire::{GameId, Points, ServerMessage, Variant};

use super::play::continue_game;
use super::series;
use crate::manager::event::ConnectionId;
use crate::manager::messages;
use crate::manager::player::Player;
use crate::manager::records::{GameRecord, Pair, Setup};
use crate::manager::room::Room;
use crate::manager::state::State;
use crate::manager::table::{Occupant, Table, TableSeat};
use crate::manager::tournament_record::TournamentCode;

/// Two who are to play, and what they have asked for.
#[derive(Clone, Copy)]
pub struct NewGame<'a> {
    pub connection: ConnectionId,
    pub opponent: Occupant,
    pub variant: Variant,
    /// That of `connection`, if either has chosen one.
    pub side: Option<Mark>,
    pub move_time: Option<Duration>,
    pub room: Option<Room>,
    pub origin: Origin<'a>,
}

/// How two players came to meet.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// By a seek, also one for the house.
    Lobby,
    /// After this game, in which the new game's `connection` had this side.
    Rematch(&'a GameRecord, Mark),
    Tournament(TournamentCode),
}

/// The game that another one follows.
#[derive(Clone, Copy)]
struct Previous {
    game: GameRecord,
    /// The side that the new game's `connection` had in it.
    side: Mark,
}

impl<'a> NewGame<'a> {
    /// The next game after `after`, in which `connection` had `side`.
    pub fn rematch(
        after: &'a GameRecord,
        side: Mark,
        connection: ConnectionId,
        opponent: Occupant,
    ) -> Self {
        let Setup { move_time, room, .. } = after.setup;
        let origin = Origin::Rematch(after, side);
        Self { connection, opponent, variant: after.variant(), side: None, move_time, room, origin }
    }
}

pub fn start_game(state: &mut State, new_game: &NewGame<'_>) {
    let NewGame { connection, opponent, variant, move_time, room, .. } = *new_game;
    let previous = previous_game(state, new_game);
    let side = new_game.side.or(previous.as_ref().map(|previous| previous.side.other()));
    let side = side.unwrap_or_else(|| if state.rng.random() { Mark::X } else { Mark::O });
    let occupants = ByMark::seen_from(side, Occupant::Client(connection), opponent);

    if let Some(previous) = &previous {
        let players = [Some(connection), opponent.connection()];
        state.rematches.end(previous.game.id, &players, &mut state.outputs);
    }

    let game = state.tables.next_number();
    let seats = occupants.map(|occupant| seat_for(state, occupant, variant));
    let mut referee = Referee::new(AnyMoves::none(variant), terms(state, &seats, move_time));
    referee.start(state.now.instant);
    let tournament = match new_game.origin {
        Origin::Tournament(code) => Some(code),
        Origin::Lobby | Origin::Rematch(..) => None,
    };
    let setup = Setup { move_time, room, score: None, tournament };
    let mut table = Table::new(game, seats, setup, referee, state.now.wall);
    if table.record().can_be_in_a_series() {
        let score = previous.and_then(|previous| score_so_far(state, &previous, side));
        table.setup.score = Some(score.unwrap_or_default());
        series::record(state, &table.record());
    }
    if let Some(code) = tournament {
        let was_due = state.tournaments.update(code, |own| own.on_game_started(&table.record()));
        assert!(was_due, "a tournament starts only the games of its round");
    }
    state.accounts.record_start(&table.record());
    state.tables.add_new(table);
    state.count_game(occupants);

    for mark in Mark::ALL {
        if let Some(connection) = occupants[mark].connection() {
            state.outputs.send(connection, messages::start(state, connection, game, mark));
        }
    }
    if let Some(previous) = &previous {
        tell_watchers(state, previous.game.id, game);
    }
    continue_game(state, game);
}

/// The terms of a game of these players, who may have `chosen` their clock.
pub fn terms(state: &State, seats: &ByMark<TableSeat>, chosen: Option<Duration>) -> Terms {
    state.times.terms(seats.as_ref().map(|seat| seat.player.kind), chosen)
}

/// A game follows another by a rematch, or where the two of a series meet in their room again.
fn previous_game(state: &State, new_game: &NewGame<'_>) -> Option<Previous> {
    if let Origin::Rematch(&game, side) = new_game.origin {
        return Some(Previous { game, side });
    }
    let room = new_game.room?;
    let own = state.clients.player(new_game.connection);
    let other = player_of(state, new_game.opponent);
    let latest = state.series.between(Pair::new(own.id, other.id))?;
    let goes_on = latest.setup.room == Some(room) && own.claimed && other.claimed;
    let side = latest.side_of(own.id).filter(|_| goes_on)?;
    Some(Previous { game: latest, side })
}

/// The points after `previous`, by the sides of the new game, in which `connection` has `side`.
fn score_so_far(state: &State, previous: &Previous, side: Mark) -> Option<ByMark<Points>> {
    let Previous { game, side: side_before } = previous;
    // The offer of a rematch can outlast its series.
    if series::lapses_at(state, game) <= state.now.instant {
        return None;
    }
    // A game that still runs, such as one that was left at a restart, has no points to add.
    let score = game.score_after().or(game.setup.score)?;
    Some(if side == *side_before { score } else { score.swapped() })
}

fn tell_watchers(state: &mut State, previous: GameId, game: GameId) {
    while let Some(watcher) = state.last_watched.pop(previous) {
        if state.tables[game].side_of(watcher).is_none() {
            state.outputs.send(watcher, ServerMessage::next_game(game));
        }
    }
}

fn seat_for(state: &State, occupant: Occupant, variant: Variant) -> TableSeat {
    let player = player_of(state, occupant);
    let previous = state.accounts.get(player.id).stats[variant].last_game;
    TableSeat { player: player.clone(), previous, occupant }
}

fn player_of(state: &State, occupant: Occupant) -> &Player {
    match occupant {
        Occupant::Client(connection) => state.clients.player(connection),
        Occupant::House(level) => state.accounts.house_player(level),
        Occupant::Away { .. } => unreachable!("nobody who is away seeks or asks for a game"),
    }
}
