//! The messages that tell of a game.
//!
//! A person's screen shows ratings, moves and both clocks, so a human is told more than a bot. A
//! bot has no use for that, and it would make each of its games dearer.

use ttt_protocol::Mark;
use ttt_protocol::internal::{
    AnyGameOver, AnyMessage, AnyPosition, AnyStart, ByMark, milliseconds,
};
use ttt_protocol::wire::{GameId, Kind, Profile, Seat, ServerMessage};

use super::event::ConnectionId;
use super::player::Player;
use super::state::State;
use super::table::Occupant;

pub(super) fn start(state: &State, to: ConnectionId, game: GameId, me: Mark) -> AnyMessage {
    let table = &state.tables[game];
    let profile = |mark| state.accounts.profile(&table.seats[mark].player, table.variant());
    let moves = table.referee.moves();
    let mut start = AnyStart::new(game, me, profile(me.other()), moves.board());
    start.score = table.setup.score.map(ByMark::into_array);
    start.tournament = table.setup.tournament.map(Into::into);
    if is_human(state, to) {
        start.you = Some(profile(me));
        start.moves = Some(moves);
        start.time_ms = table.time_left(state.now.instant).map(milliseconds);
        start.opponent_ms = table.referee.terms().move_time[me.other()].map(milliseconds);
        if let Occupant::House(level) = table.seats[me.other()].occupant {
            start.set_house_level(level);
        }
    }
    AnyMessage::Start(start)
}

pub(super) fn game_over(state: &State, to: ConnectionId, mut result: AnyGameOver) -> AnyMessage {
    if !is_human(state, to) {
        result.ratings = None;
    }
    AnyMessage::GameOver(result)
}

pub(super) fn position(state: &State, game: GameId) -> AnyMessage {
    let table = &state.tables[game];
    let now = state.now.instant;
    let mut position =
        AnyPosition::new(game, profiles(state, game), table.referee.moves(), table.time_left(now));
    position.score = table.setup.score.map(ByMark::into_array);
    position.away = table.seats.find(|seat| seat.occupant.is_away());
    position.grace_ms =
        position.away.and_then(|mark| table.grace_left(mark, now)).map(milliseconds);
    AnyMessage::Position(position)
}

/// What the opponent of the side that is `away` is told.
pub(super) fn away(state: &State, game: GameId, away: Mark) -> ServerMessage {
    let grace = state.tables[game].grace_left(away, state.now.instant);
    ServerMessage::opponent_away(game, grace.expect("the seat is kept"))
}

/// The seats that `player` can resume.
pub(super) fn kept_seats(state: &State, player: &Player) -> impl Iterator<Item = Seat> {
    state.tables.seats_of_player(player.id).filter_map(|(game, me)| {
        let table = &state.tables[game];
        let seat = &table.seats[me];
        // A guest may have sat down under this name before it was claimed.
        let is_own = player.claimed && seat.player.claimed;
        is_own.then(|| Seat::new(game, me, !seat.occupant.is_away(), table.variant()))
    })
}

/// Those of its name's [`kept_seats`] that a connection may hear of.
pub(super) fn listed_seats(state: &State, connection: ConnectionId) -> impl Iterator<Item = Seat> {
    let variants = state.clients.variants(connection);
    kept_seats(state, state.clients.player(connection))
        .filter(move |seat| variants.contains(seat.variant))
}

pub(super) fn profiles(state: &State, game: GameId) -> ByMark<Profile> {
    let table = &state.tables[game];
    table.seats.as_ref().map(|seat| state.accounts.profile(&seat.player, table.variant()))
}

pub(super) fn is_human(state: &State, connection: ConnectionId) -> bool {
    state.clients.player(connection).kind == Kind::Human
}
