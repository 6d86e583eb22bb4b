//! The one way in which a game starts.

use ttt_protocol::internal::{ByMark, Referee, Terms};
use ttt_protocol::wire::GameId;
use ttt_protocol::{Mark, Moves};

use super::play::continue_game;
use crate::manager::messages;
use crate::manager::state::State;
use crate::manager::table::{Occupant, Table, TableSeat};

/// How two players came to meet.
#[derive(Clone, Copy)]
pub enum Origin {
    /// By a seek, also one for the house.
    Lobby,
    Rematch {
        after: GameId,
    },
}

pub fn start_game(state: &mut State, seats: ByMark<TableSeat>, terms: Terms, origin: Origin) {
    match origin {
        Origin::Lobby => {}
        Origin::Rematch { after } => state.rematches.close(after),
    }
    let game = state.tables.next_number();
    let mut referee = Referee::new(Moves::NONE, terms);
    referee.start(state.now.instant);
    let table = Table::new(game, seats, referee, state.now.wall);
    let occupants = table.occupants();
    state.accounts.record_start(&table.record());
    state.tables.add_new(table);
    count_by_address(state, occupants);

    for mark in Mark::ALL {
        if let Some(connection) = occupants[mark].connection() {
            state.outputs.send(connection, messages::start(state, connection, game, mark));
        }
    }
    continue_game(state, game);
}

fn count_by_address(state: &mut State, occupants: ByMark<Occupant>) {
    let Some(rate) = &mut state.game_rate else { return };
    let ByMark { x, o } = occupants.map(|seated| Some(state.clients.address(seated.connection()?)));
    for address in [x, o.filter(|_| o != x)].into_iter().flatten() {
        rate.started.add(address, state.now.instant);
    }
}

/// Seats for two who are here.
pub fn seats_for(state: &State, occupants: ByMark<Occupant>) -> ByMark<TableSeat> {
    occupants.map(|occupant| {
        let player = match occupant {
            Occupant::Client(connection) => state.clients.player(connection),
            Occupant::House(level) => state.accounts.house_player(level),
            Occupant::Away { .. } => unreachable!("nobody who is away seeks or asks for a game"),
        };
        let previous = state.accounts.get(player.id).stats.last_game;
        TableSeat { player: player.clone(), previous, occupant }
    })
}

/// The terms that the operator has chosen for such players.
pub fn usual_terms(state: &State, seats: &ByMark<TableSeat>) -> Terms {
    state.times.terms(seats.as_ref().map(|seat| seat.player.kind))
}
