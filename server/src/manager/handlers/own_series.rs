//! A series as one of its two players sees it. The other is called its friend, even if it is a bot.

use ttt_protocol::Mark;
use ttt_protocol::wire::{Code, GameId, Problem, ServerMessage, Status};

use crate::limits;
use crate::manager::event::ConnectionId;
use crate::manager::lobby::Candidate;
use crate::manager::player_id::PlayerId;
use crate::manager::records::GameRecord;
use crate::manager::state::State;
use crate::manager::table::Occupant;

#[derive(Clone, Copy)]
pub struct OwnSeries {
    pub connection: ConnectionId,
    pub latest: GameRecord,
    /// The player's side in the latest game.
    pub me: Mark,
}

impl OwnSeries {
    /// The connection's series whose latest game is `game`.
    pub fn of_game(state: &State, connection: ConnectionId, game: GameId) -> Option<Self> {
        Self::new(state, connection, &state.series.get(game)?)
    }

    /// Those of a person's most recent series that the connection may hear of, newest first.
    pub fn all_of(state: &State, connection: ConnectionId) -> impl Iterator<Item = Self> {
        let person = state.clients.player(connection).id;
        state
            .series
            .of_person(person)
            .filter_map(move |latest| Self::new(state, connection, &latest))
    }

    fn new(state: &State, connection: ConnectionId, latest: &GameRecord) -> Option<Self> {
        let player = state.clients.player(connection);
        let me = latest.side_of(player.id).filter(|_| player.claimed)?;
        let is_known = state.clients.variants(connection).contains(latest.variant());
        is_known.then_some(Self { connection, latest: *latest, me })
    }

    pub fn friend(&self) -> PlayerId {
        self.latest.seats[self.me.other()].player
    }

    /// Whether a connection has shown the friend's token.
    pub fn is_of_friend(&self, state: &State, connection: ConnectionId) -> bool {
        let player = state.clients.player(connection);
        player.claimed && player.id == self.friend()
    }

    pub fn is_between_games(&self) -> bool {
        self.latest.ending.is_some()
    }

    /// The friend's connection in the offer of a rematch, or else its newest. One that seeks the
    /// other game comes last, since a bot may have a connection for each.
    pub fn connection_of_friend(&self, state: &State) -> Option<ConnectionId> {
        let in_offer = state.rematches.occupant(self.latest.id, self.me.other());
        let seeks_other_game = |&connection: &ConnectionId| {
            let sought = state.lobby.variant_sought_by(connection);
            sought.is_some_and(|variant| variant != self.latest.variant())
        };
        let newest = || self.connections_of_friend(state).min_by_key(seeks_other_game);
        in_offer.and_then(Occupant::connection).or_else(newest)
    }

    /// The friend's seek in their room, if it leaves `side` to this player.
    pub fn seek_of_friend(&self, state: &State, side: Option<Mark>) -> Option<Candidate> {
        let room = self.latest.friends_room()?;
        let own = state.clients.player(self.connection).fingerprint;
        let friend = state.clients.name_of_owner(self.friend())?;
        let found = state.lobby.find_friend(self.connection, own, side, friend, room)?;
        // A guest may have come under that name before it was the friend's.
        self.is_of_friend(state, found.connection).then_some(found)
    }

    /// The connection on which the friend has asked for a rematch.
    pub fn request_of_friend(&self, state: &State) -> Option<ConnectionId> {
        let (mark, connection) = state.rematches.asker(self.latest.id)?;
        (mark != self.me).then_some(connection)
    }

    /// The connection on which the friend waits for the next game, in either way.
    pub fn waiting_friend(&self, state: &State) -> Option<ConnectionId> {
        let seek = || self.seek_of_friend(state, None).map(|candidate| candidate.connection);
        self.request_of_friend(state).or_else(seek).filter(|_| self.is_between_games())
    }

    /// Whether the friend is here, and sees this player wait for the next game.
    pub fn is_seen_waiting(&self, state: &State) -> bool {
        let Some(connection) = self.connection_of_friend(state) else { return false };
        let friends_view = Self { connection, latest: self.latest, me: self.me.other() };
        friends_view.waiting_friend(state).is_some()
    }

    /// Each request is told to the friend, who must not be flooded.
    pub fn count_request(&self, state: &mut State) -> Result<(), Problem> {
        if state.series.count_request(self.latest.id, self.me) <= limits::SERIES_REQUESTS {
            return Ok(());
        }
        let why = format!(
            "the next game of a series may be asked for {} times; seek it in another room",
            limits::SERIES_REQUESTS
        );
        Err(Problem::new(Code::Limit, why))
    }

    /// The news that one of the two wants the next game.
    pub fn wish(&self) -> ServerMessage {
        ServerMessage::opponent_wants_rematch(self.latest.id, self.latest.variant())
    }

    /// The news that one of the two waits for it no more.
    pub fn leaving(&self) -> ServerMessage {
        ServerMessage::opponent(self.latest.id, Status::Left)
    }

    /// Tells of a seek in their room. That is in no offer, so any of the friend's connections may
    /// be the one to answer.
    pub fn tell_friend(&self, state: &mut State, news: &ServerMessage) {
        let connections: Vec<ConnectionId> = self.connections_of_friend(state).collect();
        for connection in connections {
            state.outputs.send(connection, news.clone());
        }
    }

    /// Those of the friend's newest connections that can play this series' game.
    fn connections_of_friend(&self, state: &State) -> impl Iterator<Item = ConnectionId> {
        let newest = state.clients.of_owner(self.friend()).take(limits::PER_FRIEND);
        newest.filter(|&connection| {
            state.clients.variants(connection).contains(self.latest.variant())
        })
    }
}
