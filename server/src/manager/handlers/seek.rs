//! A seek is checked, and goes to the house, to a friend or to the lobby.

use std::time::Duration;

use ttt_protocol::internal::{MOVE_MS, Name, room_key};
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::{Code, GameId, Problem, Seek, ServerMessage, Status};

use super::friends::{self, Friendship};
use super::pair::{pair, pair_or_add};
use super::start::{Origin, Pairing, start_game};
use crate::limits;
use crate::manager::event::ConnectionId;
use crate::manager::fingerprint::Fingerprint;
use crate::manager::lobby::{LobbySeek, Wanted};
use crate::manager::messages;
use crate::manager::problems::bad_name;
use crate::manager::state::State;
use crate::manager::table::Occupant;

pub fn seek(state: &mut State, connection: ConnectionId, asked: &Seek) -> Result<(), Problem> {
    let seek = checked(state, connection, asked)?;
    let house = asked.house.or_else(|| house_named(state, seek.wanted));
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
        && let Some(series) = series_sought(state, &seek)
    {
        return seek_friend(state, seek, series);
    }
    state.rematches.decline_all(connection, &mut state.outputs);
    friends::turn_away(state, connection);
    match house {
        Some(level) => start_against_house(state, &seek, level),
        None => enter_lobby(state, seek),
    }
    Ok(())
}

pub fn cancel(state: &mut State, connection: ConnectionId) {
    friends::withdraw_seeks(state, connection);
    state.rematches.decline_all(connection, &mut state.outputs);
    friends::turn_away(state, connection);
    state.outputs.send(connection, ServerMessage::Cancelled);
}

fn checked(state: &State, connection: ConnectionId, seek: &Seek) -> Result<LobbySeek, Problem> {
    let refuse = |why: &str| Err(Problem::new(Code::BadMessage, why));
    let standby = seek.standby.unwrap_or(false);
    if seek.move_ms.is_some_and(|ms| !MOVE_MS.contains(&ms)) {
        return refuse("move_ms is 100 to 3,600,000; choose a time in that range");
    }
    if seek.opponent.is_some() && seek.move_ms.is_some() {
        return refuse("a seek for an opponent takes that one's clock; leave out move_ms");
    }
    if seek.opponent.is_some() && seek.house.is_some() {
        return refuse("a seek names the house or an opponent; leave one out");
    }
    if seek.at_once.is_some_and(|games| games == 0 || !standby) {
        return refuse("at_once is 1 or more, and goes with standby; mend it, or leave it out");
    }
    let room = room_key(seek.room.as_deref().unwrap_or_default()).map_err(bad_name)?;
    let opponent = seek.opponent.as_deref().map(Name::parse).transpose().map_err(bad_name)?;
    Ok(LobbySeek {
        connection,
        name: state.clients.player(connection).fingerprint,
        room: room.as_ref().map(Fingerprint::of),
        wanted: opponent.map_or(Wanted::Anyone, |name| Wanted::Name(Fingerprint::of(&name.key()))),
        side: seek.me,
        move_time: seek.move_ms.map(Duration::from_millis),
        standby,
        at_once: seek.at_once,
        series: None,
    })
}

fn house_named(state: &State, wanted: Wanted) -> Option<Level> {
    let is_named =
        |&level: &Level| wanted == Wanted::Name(state.accounts.house_player(level).fingerprint);
    Level::ALL.iter().copied().find(is_named)
}

fn start_against_house(state: &mut State, seek: &LobbySeek, level: Level) {
    let LobbySeek { connection, side, move_time, .. } = *seek;
    let opponent = Occupant::House(level);
    start_game(
        state,
        Pairing { connection, opponent, side, move_time, room: None, origin: Origin::Lobby },
    );
}

/// The series that a person's seek in a room goes on with, unless it names somebody else.
fn series_sought(state: &State, seek: &LobbySeek) -> Option<Friendship> {
    if seek.standby || !state.clients.player(seek.connection).is_known_person() {
        return None;
    }
    let series = Friendship::in_room(state, seek.connection, seek.room?)?;
    let friends_name =
        series.friends_connection(state).map(|to| state.clients.player(to).fingerprint);
    (seek.wanted == Wanted::Anyone || Some(seek.wanted) == friends_name.map(Wanted::Name))
        .then_some(series)
}

/// It accepts the friend's wish for the next game, or is one.
fn seek_friend(state: &mut State, mut seek: LobbySeek, series: Friendship) -> Result<(), Problem> {
    let LobbySeek { connection, .. } = seek;
    let keep_their_room = friends::keep_their_room(state, &series.latest);
    let request = series.friends_request(state).filter(|&friend| !state.is_at_limit(friend));
    let friends_seek = series.friends_seek(state, seek.side).filter(|_| keep_their_room);
    if request.is_none() && friends_seek.is_none() {
        series.count_request(state)?;
    }
    // Closed first, this one offer is not declined with the others.
    state.rematches.close(series.latest.id);
    state.rematches.decline_all(connection, &mut state.outputs);

    if let Some(candidate) = friends_seek {
        let earlier = state.lobby.take(candidate);
        pair(state, &earlier, &seek);
    } else if let Some(friend) = request {
        let mut pairing =
            Pairing::rematch(series.latest, series.me, connection, Occupant::Client(friend));
        pairing.side = seek.side;
        pairing.move_time = pairing.move_time.or(seek.move_time);
        start_game(state, pairing);
    } else {
        if keep_their_room && seek.wanted == Wanted::Anyone {
            seek.wanted = Wanted::Friend(series.friend());
        }
        wait_for_friend(state, seek, series);
    }
    Ok(())
}

fn wait_for_friend(state: &mut State, mut seek: LobbySeek, series: Friendship) {
    seek.series = series.is_between_games().then_some(series.latest.id);
    if !pair_or_add(state, seek) {
        tell_waiting(state, &seek);
        if series.is_between_games() {
            series.tell_friend(state, Status::WantsRematch);
        }
    } else if state.series.get(series.latest.id).is_some() {
        // Somebody else has got the game, and the offer was closed without a word.
        series.tell_friend(state, Status::Left);
    }
}

fn enter_lobby(state: &mut State, seek: LobbySeek) {
    if !pair_or_add(state, seek) {
        tell_waiting(state, &seek);
    }
}

fn tell_waiting(state: &mut State, seek: &LobbySeek) {
    state.outputs.send(seek.connection, ServerMessage::Waiting);
    let Some(game) = game_in_room(state, seek) else { return };
    let player = state.clients.player(seek.connection);
    let record = state.series.get(game).unwrap_or_else(|| state.tables[game].record());
    let me = record.side_of(player.id).filter(|&mark| player.claimed && record.seats[mark].claimed);
    state.outputs.send(seek.connection, ServerMessage::occupied(game, me));
}

/// The game that runs in the seek's room. A human also hears of two friends who keep the room.
fn game_in_room(state: &State, seek: &LobbySeek) -> Option<GameId> {
    let room = seek.room?;
    state.tables.newest_in_room(room).or_else(|| {
        let latest = state.series.in_room(room)?;
        let is_shown =
            messages::is_human(state, seek.connection) && friends::keep_their_room(state, &latest);
        is_shown.then_some(latest.id)
    })
}
