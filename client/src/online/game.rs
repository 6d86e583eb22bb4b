//! What is known of one game on a server, to a player or a spectator.

use std::time::{Duration, Instant};

use ttt_protocol::internal::{ByMark, Ending};
use ttt_protocol::wire::{GameId, GameOver, Position, Profile};
use ttt_protocol::{Board, Mark, Moves, Square};

#[derive(Clone)]
pub struct OnlineGame {
    pub id: GameId,
    pub players: ByMark<Profile>,
    pub board: Board,
    pub ending: Option<Ending>,
    /// What the game has added to each rating, once that is known.
    pub rating_changes: ByMark<Option<i32>>,
    /// They may fall short of the board, since an older server tells a player the board alone.
    moves: Moves,
    clock: Option<Clock>,
    /// The most time that each side has been seen to have.
    full_time: ByMark<Duration>,
}

/// The side to move had `left` at the instant `at`.
#[derive(Clone, Copy)]
struct Clock {
    left: Duration,
    at: Instant,
}

impl OnlineGame {
    pub fn new(id: GameId, players: ByMark<Profile>) -> Self {
        Self {
            id,
            players,
            board: Board::EMPTY,
            ending: None,
            rating_changes: ByMark::default(),
            moves: Moves::NONE,
            clock: None,
            full_time: ByMark::default(),
        }
    }

    pub fn from_position(position: &Position, now: Instant) -> Self {
        let mut game = Self::new(position.game, players_in(position));
        game.set_position(position, now);
        game
    }

    /// The side to move, while the game runs.
    pub fn side_to_move(&self) -> Option<Mark> {
        self.board.turn().filter(|_| self.ending.is_none())
    }

    /// The moves that led to the board, if they are all known.
    pub fn moves(&self) -> Option<Moves> {
        (self.moves.board() == self.board).then_some(self.moves)
    }

    /// What the side to move has left, while its clock is known to run.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        self.clock.map(|clock| clock.left.saturating_sub(now - clock.at))
    }

    pub fn full_time(&self, mark: Mark) -> Duration {
        self.full_time[mark]
    }

    pub fn set_position(&mut self, position: &Position, now: Instant) {
        self.players = players_in(position);
        self.set_moves(position.moves);
        self.set_clock(position.time_ms.map(Duration::from_millis), now);
    }

    pub fn set_moves(&mut self, moves: Moves) {
        self.moves = moves;
        self.board = moves.board();
    }

    /// Takes the server's word for the board, and works the moves out from those known so far.
    pub fn set_board(&mut self, board: Board) {
        self.moves = moves_towards(board, self.moves);
        self.board = board;
    }

    pub fn set_clock(&mut self, left: Option<Duration>, now: Instant) {
        self.clock = left.map(|left| Clock { left, at: now });
        if let (Some(mark), Some(left)) = (self.board.turn(), left) {
            self.full_time[mark] = self.full_time[mark].max(left);
        }
    }

    pub fn stop_clock(&mut self) {
        self.clock = None;
    }

    pub fn end(&mut self, result: &GameOver) {
        self.set_moves(result.moves);
        self.stop_clock();
        self.ending = Some(result.ending());
        let Some([x, o]) = result.ratings else { return };
        for (mark, new) in [(Mark::X, x), (Mark::O, o)] {
            let player = &mut self.players[mark];
            // Of a game that ended while the connection was lost, the server tells no change.
            let since_the_start = player.rating.map(|old| new.rating.saturating_sub(old));
            self.rating_changes[mark] = new.change.or(since_the_start);
            player.rating = Some(new.rating);
            player.provisional = Some(new.provisional);
        }
    }
}

fn players_in(position: &Position) -> ByMark<Profile> {
    ByMark { x: position.x.clone(), o: position.o.clone() }
}

/// Those of the `known` moves that are on `board`, and then its other marks while their order is
/// certain. A known move is missing from the board if it was lost with the connection.
fn moves_towards(board: Board, known: Moves) -> Moves {
    let mut moves = Moves::NONE;
    while let Some(mover) = moves.board().turn() {
        let unplayed: Vec<Square> = moves
            .board()
            .empty_squares()
            .filter(|&square| board.get(square) == Some(mover))
            .collect();
        let next = match (known.get(moves.len()), &unplayed[..]) {
            (Some(known), _) if unplayed.contains(known) => *known,
            (_, [only]) => *only,
            _ => break,
        };
        moves = moves.play(next).expect("the square is empty, and a move is due");
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(squares: &str) -> Moves {
        Moves::replay(squares.split_whitespace().map(|name| name.parse().unwrap())).unwrap()
    }

    #[test]
    fn the_moves_follow_the_board_as_far_as_their_order_is_certain() {
        for (known, on_the_board, worked_out) in [
            ("B2", "B2 A1", "B2 A1"),
            ("B2 A1 C3", "B2 A1", "B2 A1"),
            ("B2 A1", "B2 A1 C3 A3", "B2 A1 C3 A3"),
            ("B2 A1 C3", "B2 A1 C1", "B2 A1 C1"),
            ("", "B2 A1 C3", ""),
        ] {
            let board = moves(on_the_board).board();
            assert_eq!(moves_towards(board, moves(known)), moves(worked_out), "{known}");
        }
    }
}
