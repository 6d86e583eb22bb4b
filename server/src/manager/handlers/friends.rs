//! Two names between the games of their series.
//!
//! Either asks for the next game by `rematch`, or by a seek in their room, and the other may answer
//! in either way. Two people keep their room to themselves while both are connected, and neither
//! has turned to another game.

use ttt_protocol::Mark;
use ttt_protocol::wire::{Code, GameId, Problem, ServerMessage, Status};

use crate::limits;
use crate::manager::event::ConnectionId;
use crate::manager::fingerprint::Fingerprint;
use crate::manager::lobby::{Candidate, LobbySeek};
use crate::manager::records::{GameRecord, PlayerId};
use crate::manager::state::State;
use crate::manager::table::Occupant;

/// A series, as one of its players sees it.
#[derive(Clone, Copy)]
pub struct Friendship {
    pub connection: ConnectionId,
    pub latest: GameRecord,
    /// The player's side in the latest game.
    pub me: Mark,
}

impl Friendship {
    /// The connection's series whose latest game is `game`.
    pub fn of_game(state: &State, connection: ConnectionId, game: GameId) -> Option<Self> {
        Self::new(state, connection, state.series.get(game)?)
    }

    /// A person's most recent series, newest first.
    pub fn all_of(state: &State, connection: ConnectionId) -> impl Iterator<Item = Self> {
        let person = state.clients.player(connection).id;
        state
            .series
            .of_person(person)
            .filter_map(move |latest| Self::new(state, connection, latest))
    }

    /// A person's newest series with another person in `room`.
    pub fn in_room(state: &State, connection: ConnectionId, room: Fingerprint) -> Option<Self> {
        Self::all_of(state, connection).find(|series| {
            series.latest.setup.room == Some(room) && series.latest.is_between_people()
        })
    }

    fn new(state: &State, connection: ConnectionId, latest: GameRecord) -> Option<Self> {
        let player = state.clients.player(connection);
        let me = latest.side_of(player.id).filter(|_| player.claimed)?;
        Some(Self { connection, latest, me })
    }

    pub fn friend(&self) -> PlayerId {
        self.latest.seats[self.me.other()].player
    }

    pub fn is_between_games(&self) -> bool {
        self.latest.ending.is_some()
    }

    /// Where the friend can be told something: in the offer of a rematch, or else where it came last.
    pub fn friends_connection(&self, state: &State) -> Option<ConnectionId> {
        let in_offer = state.rematches.occupant(self.latest.id, self.me.other());
        in_offer.and_then(Occupant::connection).or(state.clients.of_owner(self.friend()).next())
    }

    /// The friend's seek in their room, if it leaves `side` to this player.
    pub fn friends_seek(&self, state: &State, side: Option<Mark>) -> Option<Candidate> {
        let room = self.latest.setup.room.filter(|_| self.latest.is_between_people())?;
        let friend = state.clients.player(self.friends_connection(state)?).fingerprint;
        let own = self.latest.seats[self.me].player;
        state.lobby.find_friend(self.connection, own, side, friend, room)
    }

    /// The connection on which the friend has asked for a rematch.
    pub fn friends_request(&self, state: &State) -> Option<ConnectionId> {
        let (mark, connection) = state.rematches.asker(self.latest.id)?;
        (mark != self.me).then_some(connection)
    }

    /// The connection on which the friend waits for the next game, in either way.
    pub fn waiting_friend(&self, state: &State) -> Option<ConnectionId> {
        let seek = || self.friends_seek(state, None).map(|candidate| candidate.connection);
        self.friends_request(state).or_else(seek).filter(|_| self.is_between_games())
    }

    /// Each request is told to the friend, who must not be flooded.
    pub fn count_request(&self, state: &mut State) -> Result<(), Problem> {
        if state.series.count_request(self.latest.id) <= limits::SERIES_REQUESTS {
            return Ok(());
        }
        let why = format!(
            "the next game of a series may be asked for {} times; seek it in another room",
            limits::SERIES_REQUESTS
        );
        Err(Problem::new(Code::Limit, why))
    }

    pub fn tell_friend(&self, state: &mut State, status: Status) {
        if let Some(friend) = self.friends_connection(state) {
            state.outputs.send(friend, ServerMessage::opponent(self.latest.id, status));
        }
    }
}

/// Whether the room of `latest` belongs to its two people just now.
pub fn keep_their_room(state: &State, latest: &GameRecord) -> bool {
    let is_here = |person| state.clients.of_owner(person).next().is_some();
    latest.seats.into_iter().all(|seat| is_here(seat.player)) && state.series.is_kept_up(latest)
}

/// A person who connects takes its place in the open offers again, and hears who waits for it.
pub fn arrive(state: &mut State, connection: ConnectionId) {
    if !state.clients.player(connection).is_known_person() {
        return;
    }
    let all: Vec<Friendship> = Friendship::all_of(state, connection).collect();
    for series in all {
        let game = series.latest.id;
        if state.rematches.is_open(game) && state.rematches.occupant(game, series.me).is_none() {
            state.rematches.join(game, series.me, Occupant::Client(connection), &mut state.outputs);
            if series.friends_request(state).is_some() {
                series.tell_friend(state, Status::Back);
            }
        }
        if series.waiting_friend(state).is_some() {
            state.outputs.send(connection, ServerMessage::opponent(game, Status::WantsRematch));
        }
    }
}

/// A person wants another game than the next of its series, so their room is open to anyone.
pub fn turn_away(state: &mut State, connection: ConnectionId) {
    let player = state.clients.player(connection);
    if player.is_known_person()
        && let Some(latest) = state.series.give_up(player.id)
    {
        stop_holding_seeks(state, &latest);
    }
}

/// Takes back a connection's seeks, and tells each friend who had heard of one.
pub fn withdraw_seeks(state: &mut State, connection: ConnectionId) {
    for LobbySeek { series, .. } in state.lobby.withdraw(connection) {
        if let Some(series) = series.and_then(|game| Friendship::of_game(state, connection, game)) {
            series.tell_friend(state, Status::Left);
        }
    }
}

pub fn forget_lapsed(state: &mut State) {
    while let Some(latest) = state.series.pop_lapsed(state.now.wall) {
        if state.series.of_person(latest.seats.x.player).all(|other| other.id < latest.id) {
            stop_holding_seeks(state, &latest);
        }
    }
}

fn stop_holding_seeks(state: &mut State, latest: &GameRecord) {
    if latest.is_between_people() {
        for seat in latest.seats {
            state.lobby.stop_holding_for(seat.player);
        }
    }
}
