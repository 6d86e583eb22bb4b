//! The messages that tell of a game in memory.

use ttt_protocol::Mark;
use ttt_protocol::internal::{ByMark, Turn};
use ttt_protocol::wire::{GameId, Invitation, Position, Profile, ServerMessage, Start};

use super::state::State;

pub(super) fn start(state: &State, game: GameId, me: Mark) -> ServerMessage {
    let table = &state.tables[game];
    let opponent = state.accounts.profile(&table.seats[me.other()].player);
    ServerMessage::Start(Start::new(game, me, opponent, table.referee.moves().board()))
}

pub(super) fn invitation(game: GameId, turn: Turn) -> ServerMessage {
    let time = turn.time.expect("every game on a server has a clock");
    let invitation = Invitation::new(game, turn.board, time).expect("a move is due in a turn");
    ServerMessage::Invitation(invitation)
}

pub(super) fn position(state: &State, game: GameId) -> ServerMessage {
    let table = &state.tables[game];
    let time_left = table.time_left(state.now.instant);
    ServerMessage::Position(Position::new(
        game,
        profiles(state, game),
        table.referee.moves(),
        time_left,
    ))
}

pub(super) fn profiles(state: &State, game: GameId) -> ByMark<Profile> {
    state.tables[game].seats.as_ref().map(|seat| state.accounts.profile(&seat.player))
}
