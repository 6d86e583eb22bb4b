//! One answer to one position, and what can be wrong with it.

use ttt_protocol::internal::best_squares;
use ttt_protocol::strategy::{Worth, worth};
use ttt_protocol::{Board, Mark, Square};

use super::rubric::Criterion;
use crate::player::{Answer, Fault};

/// One position, and what the player made of it.
#[derive(Clone)]
pub struct AnsweredPosition {
    pub board: Board,
    pub me: Mark,
    pub answer: Answer,
}

/// What can be wrong with an answer, gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    Crash,
    Timeout,
    Illegal,
    MissedWin,
    MissedBlock,
    Blunder,
}

impl Flaw {
    pub const ALL: [Self; 6] = [
        Self::Crash,
        Self::Timeout,
        Self::Illegal,
        Self::MissedWin,
        Self::MissedBlock,
        Self::Blunder,
    ];

    /// The criterion that it goes against.
    pub fn criterion(self) -> Criterion {
        match self {
            Self::Crash | Self::Timeout | Self::Illegal => Criterion::Valid,
            Self::MissedWin => Criterion::Wins,
            Self::MissedBlock => Criterion::Blocks,
            Self::Blunder => Criterion::Optimal,
        }
    }
}

impl AnsweredPosition {
    /// The square that it answered, which may be taken.
    pub fn square(&self) -> Option<Square> {
        self.answer.choice.as_ref().ok()?.classic()
    }

    /// The answer, if it is an empty square.
    pub fn legal(&self) -> Option<Square> {
        let square = self.square()?;
        self.board.get(square).is_none().then_some(square)
    }

    /// The moves that win at once.
    pub fn wins(&self) -> impl Iterator<Item = Square> + use<> {
        self.board.threats(self.me)
    }

    /// The moves that block. Blocking is due only when there is no win.
    pub fn blocks(&self) -> impl Iterator<Item = Square> + use<> {
        let is_due = !self.can_win();
        self.board.threats(self.me.other()).filter(move |_| is_due)
    }

    /// The moves that keep the position's worth.
    pub fn best(&self) -> impl Iterator<Item = Square> + use<> {
        best_squares(self.board)
    }

    pub fn can_win(&self) -> bool {
        self.wins().next().is_some()
    }

    pub fn must_block(&self) -> bool {
        self.blocks().next().is_some()
    }

    /// Whether the answer is one of `squares`.
    pub fn chose(&self, mut squares: impl Iterator<Item = Square>) -> bool {
        self.legal().is_some_and(|chosen| squares.any(|square| square == chosen))
    }

    /// Whether the opponent can force a win after this answer.
    pub fn loses_by_its_move(&self) -> bool {
        self.legal().and_then(|square| worth(self.board, square)) == Some(Worth::Loss)
    }

    pub fn has(&self, flaw: Flaw) -> bool {
        let crashed = matches!(self.answer.choice, Err(Fault::Crashed(_) | Fault::OutOfMemory(_)));
        let timed_out = matches!(self.answer.choice, Err(Fault::TimedOut(_)));
        let is_legal = self.legal().is_some();
        match flaw {
            Flaw::Crash => crashed,
            Flaw::Timeout => timed_out,
            Flaw::Illegal => !is_legal && !crashed && !timed_out,
            Flaw::MissedWin => is_legal && self.can_win() && !self.chose(self.wins()),
            Flaw::MissedBlock => is_legal && self.must_block() && !self.chose(self.blocks()),
            Flaw::Blunder => is_legal && !self.chose(self.best()),
        }
    }
}

pub(super) fn with_flaw(asked: &[AnsweredPosition], flaw: Flaw) -> Vec<&AnsweredPosition> {
    asked.iter().filter(|position| position.has(flaw)).collect()
}
