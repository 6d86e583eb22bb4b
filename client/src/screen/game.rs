//! What is known of one game, to a player or a spectator.

use std::time::Duration;

use tokio::time::Instant;
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::{GameId, GameOver, Kind, Position, Profile, Reason};
use ttt_protocol::{Board, Mark, Moves, Square};

use super::scene::{Card, Grid, Notation, Reading, Status, Table, Tone};
use crate::escape::escape;
use crate::wording;

#[derive(Clone)]
pub struct Game {
    pub id: GameId,
    pub players: ByMark<Profile>,
    pub board: Board,
    pub result: Option<GameOver>,
    /// They may lag behind the board, which some messages bring alone.
    moves: Moves,
    clock: Option<Clock>,
    /// The most time that each side has been seen to have.
    allowance: ByMark<Duration>,
    /// As they stood when the game ended, before it was rated.
    old_ratings: ByMark<Option<i32>>,
}

/// The side to move had `left` at the instant `at`.
#[derive(Clone, Copy)]
struct Clock {
    left: Duration,
    at: Instant,
}

impl Game {
    pub fn new(id: GameId, players: ByMark<Profile>, board: Board) -> Self {
        let (allowance, old_ratings) = Default::default();
        let (result, moves, clock) = (None, Moves::NONE, None);
        Self { id, players, board, result, moves, clock, allowance, old_ratings }
    }

    pub fn at(position: &Position, now: Instant) -> Self {
        let mut game = Self::new(position.game, players_in(position), position.board);
        game.see(position, now);
        game
    }

    pub fn see(&mut self, position: &Position, now: Instant) {
        self.players = players_in(position);
        // One's own move is shown before the server has it.
        if self.result.is_none() && position.board.ply() >= self.board.ply() {
            self.moves = position.moves;
            self.stand(position.board, position.time_ms, now);
        }
    }

    /// Takes the server's word for the board, and for the time left to the side to move.
    pub fn stand(&mut self, board: Board, time_ms: Option<u64>, now: Instant) {
        self.board = board;
        self.clock = time_ms.map(|ms| Clock { left: Duration::from_millis(ms), at: now });
        if let (Some(mark), Some(clock)) = (board.turn(), self.clock) {
            self.allowance[mark] = self.allowance[mark].max(clock.left);
        }
    }

    /// Shows one's own move, which led to `board`.
    pub fn anticipate(&mut self, square: Square, board: Board) {
        self.moves = self.moves.play(square).unwrap_or(self.moves);
        (self.board, self.clock) = (board, None);
    }

    pub fn stop_clock(&mut self) {
        self.clock = None;
    }

    pub fn end(&mut self, result: GameOver) {
        (self.board, self.moves, self.clock) = (result.board, result.moves, None);
        self.old_ratings = ByMark::from_fn(|mark| self.players[mark].rating);
        self.result = Some(result);
    }

    pub fn name(&self, mark: Mark) -> String {
        escape(&self.players[mark].name)
    }

    pub fn thinking(&self, mark: Mark) -> String {
        format!("{} is thinking…", self.name(mark))
    }

    pub fn turn(&self) -> Option<Mark> {
        self.board.turn().filter(|_| self.result.is_none())
    }

    /// When the clock will next show another second.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let left = self.time_left(now).filter(|left| !left.is_zero())?;
        Some(now + left.saturating_sub(Duration::from_secs(seconds(left) - 1)))
    }

    /// The board and the players, with `below`'s card the lower one.
    pub fn table(&self, below: Mark, now: Instant) -> Table {
        let moves = if self.moves.board() == self.board { &self.moves[..] } else { &[] };
        let notation =
            |(&square, mark)| Notation { mark, square, is_blunder: false, is_current: false };
        Table {
            grid: Grid { board: self.board, last: moves.last().copied(), ..Grid::default() },
            cards: [below.other(), below].map(|mark| self.card(mark, now)),
            moves: moves.iter().zip(Mark::ALL.into_iter().cycle()).map(notation).collect(),
        }
    }

    /// The result, once there is one, as it is told to the side `me` or to a spectator.
    pub fn verdict(&self, me: Option<Mark>) -> Option<Status> {
        let ending = self.result?.ending();
        let tone = match ending.winner {
            Some(winner) => Tone::Side(winner),
            None if ending.reason == Reason::Aborted => Tone::Warning,
            None => Tone::Calm,
        };
        Some(Status::new(
            tone,
            wording::headline(ending, me, &self.players),
            wording::explanation(ending),
        ))
    }

    fn card(&self, mark: Mark, now: Instant) -> Card {
        let to_move = self.turn() == Some(mark);
        let read = |left| Reading { left: seconds(left), of: seconds(self.allowance[mark]) };
        Card {
            mark,
            name: self.name(mark),
            role: (self.players[mark].kind == Kind::Bot).then_some("bot"),
            rating: self.rating(mark),
            score: None,
            to_move,
            clock: self.time_left(now).filter(|_| to_move).map(read),
        }
    }

    /// `1662? +162`: the rating, and what this game has made of it.
    fn rating(&self, mark: Mark) -> String {
        let player = &self.players[mark];
        let Some(points) = player.rating else { return "unrated".into() };
        let shown = wording::rating(points, player.provisional == Some(true));
        match self.old_ratings[mark].filter(|&old| old != points) {
            Some(old) => format!("{shown} {:+}", points.saturating_sub(old)),
            None => shown,
        }
    }

    fn time_left(&self, now: Instant) -> Option<Duration> {
        self.clock.map(|Clock { left, at }| left.saturating_sub(now - at))
    }
}

fn players_in(position: &Position) -> ByMark<Profile> {
    ByMark { x: position.x.clone(), o: position.o.clone() }
}

/// Rounded up, so that a clock shows 0:00 only when the time is over.
fn seconds(time: Duration) -> u64 {
    time.as_secs() + u64::from(time.subsec_nanos() > 0)
}
