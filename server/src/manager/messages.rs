//! The messages that tell of a game.
//!
//! A person's screen shows ratings, moves and both clocks, so a human is told more than a bot. A
//! bot has no use for that, and it would make each of its games dearer.

use ttt_protocol::Mark;
use ttt_protocol::internal::{ByMark, Turn, milliseconds};
use ttt_protocol::wire::{
    GameId, GameOver, Invitation, Kind, Position, Profile, Seat, ServerMessage, Start,
};

use super::event::ConnectionId;
use super::player::Player;
use super::state::State;
use super::table::Occupant;

pub(super) fn start(state: &State, to: ConnectionId, game: GameId, me: Mark) -> ServerMessage {
    let table = &state.tables[game];
    let opponent = &table.seats[me.other()];
    let moves = table.referee.moves();
    let mut start = Start::new(game, me, state.accounts.profile(&opponent.player), moves.board());
    start.score = table.setup.score.map(ByMark::into_array);
    start.tournament = table.setup.tournament.map(Into::into);
    if is_human(state, to) {
        start.you = Some(state.accounts.profile(&table.seats[me].player));
        start.moves = Some(moves);
        start.time_ms = table.time_left(state.now.instant).map(milliseconds);
        start.opponent_ms = table.referee.terms().move_time[me.other()].map(milliseconds);
        if let Occupant::House(level) = opponent.occupant {
            start.house = Some(level);
        }
    }
    ServerMessage::Start(start)
}

pub(super) fn game_over(state: &State, to: ConnectionId, mut result: GameOver) -> ServerMessage {
    if !is_human(state, to) {
        result.ratings = None;
    }
    ServerMessage::GameOver(result)
}

pub(super) fn invitation(game: GameId, turn: Turn) -> ServerMessage {
    let time = turn.time.expect("every game on a server has a clock");
    let invitation = Invitation::new(game, turn.board, time).expect("a move is due in a turn");
    ServerMessage::Invitation(invitation)
}

pub(super) fn position(state: &State, game: GameId) -> ServerMessage {
    let table = &state.tables[game];
    let now = state.now.instant;
    let mut position =
        Position::new(game, profiles(state, game), table.referee.moves(), table.time_left(now));
    position.score = table.setup.score.map(ByMark::into_array);
    position.away = table.seats.find(|seat| seat.occupant.is_away());
    position.grace_ms =
        position.away.and_then(|mark| table.grace_left(mark, now)).map(milliseconds);
    ServerMessage::Position(position)
}

/// What the opponent of the side that is `away` is told.
pub(super) fn away(state: &State, game: GameId, away: Mark) -> ServerMessage {
    let grace = state.tables[game].grace_left(away, state.now.instant);
    ServerMessage::opponent_away(game, grace.expect("the seat is kept"))
}

/// The seats that `player` can resume.
pub(super) fn kept_seats(state: &State, player: &Player) -> impl Iterator<Item = Seat> {
    state.tables.seats_of_player(player.id).filter_map(|(game, me)| {
        let seat = &state.tables[game].seats[me];
        // A guest may have sat down under this name before it was claimed.
        let is_own = player.claimed && seat.player.claimed;
        is_own.then(|| Seat::new(game, me, !seat.occupant.is_away()))
    })
}

pub(super) fn profiles(state: &State, game: GameId) -> ByMark<Profile> {
    state.tables[game].seats.as_ref().map(|seat| state.accounts.profile(&seat.player))
}

pub(super) fn is_human(state: &State, connection: ConnectionId) -> bool {
    state.clients.player(connection).kind == Kind::Human
}
