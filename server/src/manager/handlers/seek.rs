//! A seek goes to the house, to a friend or to the lobby.

use ttt_protocol::internal::AnyLevel;
use ttt_protocol::wire::{Code, Problem, Seek, ServerMessage};

use super::pair::pair_or_wait;
use super::start::{NewGame, Origin, start_game};
use super::{friends, friends_room};
use crate::limits;
use crate::manager::event::ConnectionId;
use crate::manager::fingerprint::Fingerprint;
use crate::manager::lobby::LobbySeek;
use crate::manager::state::State;
use crate::manager::table::Occupant;

pub fn seek(state: &mut State, connection: ConnectionId, asked: &Seek) -> Result<(), Problem> {
    let seek = LobbySeek::parse(asked, connection, state.clients.player(connection).fingerprint)?;
    state.clients.variants(connection).check(seek.variant)?;
    let house = asked.house_level().or_else(|| house_named(state, seek.opponent?));
    if let Some(level) = house {
        level.check(seek.variant).map_err(|why| Problem::new(Code::BadMessage, why.to_string()))?;
        state.check_searches(connection, Occupant::House(level))?;
    }
    state.check_limit(connection)?;
    // A game against a seek on standby is limited by whoever asks for it.
    if !seek.standby || house.is_some() {
        state.check_game_rate(connection)?;
    }
    if state.tables.len() + state.lobby.len() >= limits::PER_SERVER {
        let why = format!("the server holds {} seeks and games; try later", limits::PER_SERVER);
        return Err(Problem::new(Code::Limit, why));
    }

    if house.is_none()
        && let Some(series) = friends::series_sought(state, &seek)
    {
        return friends::seek_next_game(state, seek, &series);
    }
    state.rematches.decline_all(connection, &mut state.outputs);
    friends_room::turn_away(state, connection);
    if let Some(level) = house {
        start_against_house(state, &seek, level);
    } else {
        pair_or_wait(state, seek);
    }
    Ok(())
}

pub fn cancel(state: &mut State, connection: ConnectionId) {
    friends::withdraw_seeks(state, connection);
    state.rematches.decline_all(connection, &mut state.outputs);
    friends_room::turn_away(state, connection);
    state.outputs.send(connection, ServerMessage::Cancelled);
}

fn house_named(state: &State, name: Fingerprint) -> Option<AnyLevel> {
    AnyLevel::ALL.into_iter().find(|&level| state.accounts.house_player(level).fingerprint == name)
}

fn start_against_house(state: &mut State, seek: &LobbySeek, level: AnyLevel) {
    let LobbySeek { connection, variant, side, move_time, .. } = *seek;
    let opponent = Occupant::House(level);
    start_game(
        state,
        &NewGame {
            connection,
            opponent,
            variant,
            side,
            move_time,
            room: None,
            origin: Origin::Lobby,
        },
    );
}
