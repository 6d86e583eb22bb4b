//! How a player did on one side.

use ttt_protocol::Mark;

use super::answered::{AnsweredPosition, Flaw};
use super::defeat::{Safety, safety};
use super::points::Share;
use super::positions::allows_a_blunder;
use super::rubric::Criterion;

pub struct SideRecord {
    pub me: Mark,
    pub in_time: Share,
    /// Of the answers that came in time.
    pub valid: Share,
    pub wins: Share,
    pub blocks: Share,
    /// Of the positions that were asked, and allow a blunder.
    pub optimal: Share,
    pub safety: Safety,
}

impl SideRecord {
    pub(super) fn new(asked: &[AnsweredPosition], me: Mark) -> Self {
        let mut record = Self {
            me,
            in_time: Share::default(),
            valid: Share::default(),
            wins: Share::default(),
            blocks: Share::default(),
            optimal: Share::default(),
            safety: safety(asked, me),
        };
        for position in asked.iter().filter(|position| position.me == me) {
            record.count(position);
        }
        record
    }

    /// Of what was asked, how much met `criterion`.
    pub fn tried(&self, criterion: Criterion) -> Share {
        match criterion {
            Criterion::Valid => Share { right: self.valid.right, of: self.in_time.of },
            Criterion::Wins => self.wins,
            Criterion::Blocks => self.blocks,
            Criterion::Optimal => self.optimal,
            Criterion::NeverLoses => match self.safety {
                Safety::NeverLoses => Share { right: 1, of: 1 },
                Safety::Loses(_) => Share { right: 0, of: 1 },
                Safety::Unknown => Share::default(),
            },
        }
    }

    /// Whether an answer is known to go against `criterion`.
    pub fn fails(&self, criterion: Criterion) -> bool {
        let Share { right, of } = self.tried(criterion);
        right < of
    }

    fn count(&mut self, asked: &AnsweredPosition) {
        let in_time = !asked.has(Flaw::Timeout);
        self.in_time.count(in_time);
        if in_time {
            self.valid.count(asked.legal().is_some());
        }
        if asked.can_win() {
            self.wins.count(asked.chose(asked.wins()));
        }
        if asked.must_block() {
            self.blocks.count(asked.chose(asked.blocks()));
        }
        if allows_a_blunder(asked.board) {
            self.optimal.count(asked.chose(asked.best()));
        }
    }
}
