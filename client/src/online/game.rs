//! What is known of one game on a server, to a player or a spectator.

use std::time::{Duration, Instant};

use ttt_protocol::internal::{AnyBoard, AnyGameOver, AnyMoves, AnyPosition, ByMark, Ending};
use ttt_protocol::wire::{GameId, Points, Profile, Variant};
use ttt_protocol::{Board, Mark, Moves, Square};

#[derive(Clone)]
pub struct OnlineGame {
    pub id: GameId,
    pub players: ByMark<Profile>,
    pub board: AnyBoard,
    pub ending: Option<Ending>,
    /// What the game has added to each rating, once that is known.
    pub rating_changes: ByMark<Option<i32>>,
    /// The series, where the server keeps one: before this game, and with it once it is over.
    pub score: Option<ByMark<Points>>,
    /// They may fall short of the board, since an older server tells a player the board alone.
    moves: AnyMoves,
    clock: Option<Clock>,
    /// The side that has lost its connection.
    away: Option<Mark>,
    /// For how long its seat is kept. An older server does not say.
    grace: Option<Clock>,
    /// The most time that each side has been seen to have.
    full_time: ByMark<Duration>,
}

/// A side had `left` at the instant `at`.
#[derive(Clone, Copy)]
struct Clock {
    left: Duration,
    at: Instant,
}

impl Clock {
    fn read(self, now: Instant) -> Duration {
        self.left.saturating_sub(now - self.at)
    }
}

/// A side loses the game when `left`, out of `full`, has run out.
#[derive(Clone, Copy)]
pub struct Countdown {
    pub left: Duration,
    pub full: Duration,
}

impl OnlineGame {
    pub fn new(id: GameId, variant: Variant, players: ByMark<Profile>) -> Self {
        Self {
            id,
            players,
            board: AnyBoard::empty(variant),
            ending: None,
            rating_changes: ByMark::default(),
            score: None,
            moves: AnyMoves::none(variant),
            clock: None,
            away: None,
            grace: None,
            full_time: ByMark::default(),
        }
    }

    pub fn from_position(position: &AnyPosition, now: Instant) -> Self {
        let mut game = Self::new(position.game, position.board.variant(), players_in(position));
        game.set_position(position, now);
        game
    }

    /// The side to move, while the game runs.
    pub fn side_to_move(&self) -> Option<Mark> {
        self.board.turn().filter(|_| self.ending.is_none())
    }

    /// The moves that led to the board, if they are all known.
    pub fn moves(&self) -> Option<AnyMoves> {
        (self.moves.board() == self.board).then_some(self.moves)
    }

    pub fn is_away(&self, mark: Mark) -> bool {
        self.away == Some(mark)
    }

    /// What runs out first for a side: the clock of its move, or the time that its seat is kept.
    pub fn countdown(&self, mark: Mark, now: Instant) -> Option<Countdown> {
        let clock = self.clock.filter(|_| self.side_to_move() == Some(mark));
        let grace = self.grace.filter(|_| self.is_away(mark));
        let countdowns = [
            clock.map(|clock| Countdown { left: clock.read(now), full: self.full_time[mark] }),
            grace.map(|grace| Countdown { left: grace.read(now), full: grace.left }),
        ];
        countdowns.into_iter().flatten().min_by_key(|countdown| countdown.left)
    }

    pub fn set_position(&mut self, position: &AnyPosition, now: Instant) {
        self.players = players_in(position);
        self.set_moves(position.moves);
        self.set_clock(position.time_ms.map(Duration::from_millis), now);
        self.set_score(position.score);
        match position.away {
            Some(mark) => self.set_away(mark, position.grace_ms.map(Duration::from_millis), now),
            None => self.set_present(),
        }
    }

    pub fn set_score(&mut self, score: Option<[Points; 2]>) {
        self.score = score.map(|[x, o]| ByMark { x, o });
    }

    pub fn set_away(&mut self, mark: Mark, grace: Option<Duration>, now: Instant) {
        self.away = Some(mark);
        self.grace = grace.map(|left| Clock { left, at: now });
    }

    pub fn set_present(&mut self) {
        self.away = None;
        self.grace = None;
    }

    pub fn set_moves(&mut self, moves: AnyMoves) {
        self.moves = moves;
        self.board = moves.board();
    }

    /// Takes the server's word for the board, and works the moves out from those known so far.
    pub fn set_board(&mut self, board: AnyBoard) {
        self.moves = match board {
            AnyBoard::Classic(board) => {
                moves_towards(board, self.moves.classic().unwrap_or_default()).into()
            }
            AnyBoard::Ultimate(moves) => moves.into(),
        };
        self.board = board;
    }

    pub fn set_clock(&mut self, left: Option<Duration>, now: Instant) {
        self.clock = left.map(|left| Clock { left, at: now });
        if let (Some(mark), Some(left)) = (self.board.turn(), left) {
            self.full_time[mark] = self.full_time[mark].max(left);
        }
    }

    pub fn stop_clocks(&mut self) {
        self.clock = None;
        self.grace = None;
    }

    pub fn end(&mut self, result: &AnyGameOver) {
        self.set_moves(result.moves);
        self.stop_clocks();
        self.set_present();
        self.set_score(result.score);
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

fn players_in(position: &AnyPosition) -> ByMark<Profile> {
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
