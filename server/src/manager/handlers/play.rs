//! From a move to the next invitation.

use ttt_protocol::internal::{AnyLevel, AnyMessage, AnySquare, Refusal};
use ttt_protocol::wire::{Code, GameId, Move, Problem, Reason};
use ttt_protocol::{Mark, NotASquare};

use super::finish::finish_game;
use crate::manager::event::ConnectionId;
use crate::manager::house::{HouseMove, HouseTurn};
use crate::manager::messages;
use crate::manager::problems::unknown_game;
use crate::manager::state::State;
use crate::manager::table::Occupant;

pub fn make_move(
    state: &mut State,
    connection: ConnectionId,
    played: &Move,
) -> Result<(), Problem> {
    let Move { game, ply, .. } = *played;
    let mark = side_in(state, connection, game)?;
    let square = played.square_in(state.tables[game].variant());
    if let Err(refusal) = place_mark(state, game, mark, square, ply) {
        let problem = |code| Problem::new(code, refusal.to_string()).about(game);
        match refusal {
            Refusal::Stale { .. } => return Err(problem(Code::Stale)),
            Refusal::NotYourTurn => return Err(problem(Code::NotYourTurn)),
            // This has cost a try, so a fresh invitation follows, or the loss.
            Refusal::NotASquare(_) | Refusal::Illegal(_) => {
                state.outputs.send_error(connection, problem(Code::IllegalMove));
            }
        }
    }
    continue_game(state, game);
    Ok(())
}

pub fn make_house_move(state: &mut State, found: HouseMove) {
    let HouseMove { game, ply, square } = found;
    let turn = state.tables.get(game).and_then(|table| table.referee.turn(state.now.instant));
    if let Some(turn) = turn.filter(|turn| turn.board.ply() == ply) {
        place_mark(state, game, turn.me, Ok(square), None).expect("a level plays legally");
        continue_game(state, game);
    }
}

/// However busy the machine is, the house never loses on time: it plays any square instead.
pub fn move_for_late_house(state: &mut State, game: GameId) {
    let turn = state.tables[game].referee.turn(state.now.instant).expect("the house is to move");
    let found = HouseTurn { game, level: AnyLevel::Random, turn }.choose(&mut state.rng, || false);
    make_house_move(state, found);
}

pub fn resign(state: &mut State, connection: ConnectionId, game: GameId) -> Result<(), Problem> {
    let mark = side_in(state, connection, game)?;
    state.tables.with_referee(game, |referee| referee.forfeit(mark, Reason::Resigned));
    finish_game(state, game);
    Ok(())
}

/// Invites whoever is to move, or announces the result. The house moves at once, unless it
/// must search.
pub fn continue_game(state: &mut State, game: GameId) {
    while let Some(turn) = state.tables[game].referee.turn(state.now.instant) {
        match state.tables[game].seats[turn.me].occupant {
            Occupant::Client(connection) => {
                state.outputs.send(connection, AnyMessage::Invitation { game, turn });
                return;
            }
            // It is invited when it resumes.
            Occupant::Away { .. } => return,
            occupant @ Occupant::House(level) => {
                let asked = HouseTurn { game, level, turn };
                if occupant.searches() {
                    state.outputs.ask_house(asked);
                    return;
                }
                let square = asked.choose(&mut state.rng, || false).square;
                place_mark(state, game, turn.me, Ok(square), None).expect("a level plays legally");
            }
        }
    }
    if state.tables[game].is_over() {
        finish_game(state, game);
    }
}

/// Puts a mark on the board, and shows it to the watchers.
fn place_mark(
    state: &mut State,
    game: GameId,
    mark: Mark,
    square: Result<AnySquare, NotASquare>,
    ply: Option<u32>,
) -> Result<(), Refusal> {
    let now = state.now.instant;
    let time_taken = state.tables[game].time_taken_in_tournament(now);
    state.tables.with_referee(game, |referee| referee.play(mark, square, ply, now))?;
    if let Some(time) = time_taken {
        state.tables.count_move_time(game, mark, time);
    }
    for &watcher in &state.tables[game].watchers {
        state.outputs.send(watcher, messages::position(state, game));
    }
    Ok(())
}

/// The side that `connection` plays in a running game.
fn side_in(state: &State, connection: ConnectionId, game: GameId) -> Result<Mark, Problem> {
    let running = state.tables.get(game).filter(|table| !table.is_over());
    running
        .and_then(|table| table.side_of(connection))
        .ok_or_else(|| unknown_game(game, "has ended or is not yours; answer only invitations"))
}
