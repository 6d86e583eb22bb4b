//! How one game goes: turn, clock, illegal tries and result. The server and local games share it.
//!
//! The referee reads no clock. It is told `now`, and says when it next wants to be.

use std::time::{Duration, Instant};

use super::any::{AnyIllegalMove, AnyMoves, AnySquare};
use super::ending::Ending;
use super::turn::Turn;
use crate::rules::{ByMark, Mark, NotASquare};
use crate::wire::Reason;

/// What a game allows its players.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// Each side's time for a move; `None` for no clock.
    pub move_time: ByMark<Option<Duration>>,
    /// This many illegal moves in one turn lose the game.
    pub tries: u8,
}

/// Why a move was not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It answers another position.
    #[error(
        "that move is for ply {given}, but the game is at ply {now}; answer the newest invitation"
    )]
    #[expect(missing_docs, reason = "the message says it")]
    Stale { given: u32, now: u32 },
    /// The opponent is to move, or nobody is.
    #[error("it is not your turn; wait for an invitation")]
    NotYourTurn,
    /// It names no square. This costs a try.
    #[error(transparent)]
    NotASquare(#[from] NotASquare),
    /// The square cannot be played. This costs a try.
    #[error(transparent)]
    Illegal(#[from] AnyIllegalMove),
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Paused,
    Running { deadline: Option<Instant>, illegal_tries: u8 },
    Over(Ending),
}

/// One game.
#[derive(Clone, Debug)]
pub struct Referee {
    moves: AnyMoves,
    terms: Terms,
    phase: Phase,
}

impl Referee {
    /// A game that stands after `moves`. Nobody may move until it is [started](Self::start).
    pub fn new(moves: AnyMoves, terms: Terms) -> Self {
        Self { moves, terms, phase: Phase::Paused }
    }

    /// Gives the side to move a full clock, unless play has begun already.
    pub fn start(&mut self, now: Instant) {
        if self.is_paused() {
            self.next_turn(now);
        }
    }

    /// Plays `mark`'s answer. Whether it came in time is for [`expire`](Self::expire) to say.
    pub fn play(
        &mut self,
        mark: Mark,
        square: Result<AnySquare, NotASquare>,
        ply: Option<u32>,
        now: Instant,
    ) -> Result<(), Refusal> {
        let current = self.moves.board().ply();
        if let Some(given) = ply.filter(|&given| given != current) {
            return Err(Refusal::Stale { given, now: current });
        }
        if self.side_to_move() != Some(mark) {
            return Err(Refusal::NotYourTurn);
        }
        match self.moves_with(square) {
            Ok(moves) => {
                self.moves = moves;
                self.next_turn(now);
                Ok(())
            }
            Err(refusal) => {
                self.count_illegal_try(mark);
                Err(refusal)
            }
        }
    }

    /// Ends the game if the side to move has run out of time.
    pub fn expire(&mut self, now: Instant) {
        if let (Some(mark), Some(deadline)) = (self.side_to_move(), self.deadline())
            && deadline <= now
        {
            self.forfeit(mark, Reason::Timeout);
        }
    }

    /// Gives the game to `loser`'s opponent, unless it is over already.
    pub fn forfeit(&mut self, loser: Mark, reason: Reason) {
        self.end(Ending { winner: Some(loser.other()), reason });
    }

    /// Ends the game without a result, unless it is over already.
    pub fn abort(&mut self) {
        self.end(Ending { winner: None, reason: Reason::Aborted });
    }

    /// What the game allows its players.
    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// The moves so far.
    pub fn moves(&self) -> AnyMoves {
        self.moves
    }

    /// Whether it waits to be started.
    pub fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused)
    }

    /// The side that may move now.
    pub fn side_to_move(&self) -> Option<Mark> {
        match self.phase {
            Phase::Running { .. } => self.moves.turn(),
            Phase::Paused | Phase::Over(_) => None,
        }
    }

    /// When the running clock ends.
    pub fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Running { deadline, .. } => deadline,
            Phase::Paused | Phase::Over(_) => None,
        }
    }

    /// What the side that may move now is asked.
    pub fn turn(&self, now: Instant) -> Option<Turn> {
        self.side_to_move()?;
        let left = self.deadline().map(|deadline| deadline.saturating_duration_since(now));
        Turn::new(self.moves.board(), left)
    }

    /// The result, once there is one.
    pub fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::Over(ending) => Some(ending),
            Phase::Paused | Phase::Running { .. } => None,
        }
    }

    fn moves_with(&self, square: Result<AnySquare, NotASquare>) -> Result<AnyMoves, Refusal> {
        Ok(self.moves.play(square?)?)
    }

    fn next_turn(&mut self, now: Instant) {
        let board = self.moves.board();
        self.phase = if let Some(ending) = board.ending() {
            Phase::Over(ending)
        } else {
            let time = board.turn().and_then(|mark| self.terms.move_time[mark]);
            Phase::Running {
                deadline: time.and_then(|time| now.checked_add(time)),
                illegal_tries: 0,
            }
        };
    }

    fn count_illegal_try(&mut self, mark: Mark) {
        if let Phase::Running { illegal_tries, .. } = &mut self.phase {
            *illegal_tries += 1;
            if *illegal_tries >= self.terms.tries {
                self.forfeit(mark, Reason::IllegalMove);
            }
        }
    }

    fn end(&mut self, ending: Ending) {
        if self.ending().is_none() {
            self.phase = Phase::Over(ending);
        }
    }
}
