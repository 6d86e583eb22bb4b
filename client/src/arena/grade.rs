//! Sums up a player's answers, and keeps only what feedback needs of them.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::Serialize;
use ttt_protocol::internal::ByMark;

use super::answered::{AnsweredPosition, Flaw};
use super::cause::{Cause, likely_cause};
use super::findings::{Finding, find_flaws};
use crate::player::{PlayerError, Spelling};

/// Why no more positions were asked.
#[derive(Debug)]
pub enum StopReason {
    AskedAll,
    DidNotLoad(PlayerError),
    TooManyTimeouts,
    OutOfBudget,
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Pass,
    Fail,
    Error,
    Incomplete,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How often something was done right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub right: usize,
    pub of: usize,
}

/// The homework's requirements, as met by one side.
#[derive(Clone, Copy, Default)]
pub struct Requirements {
    /// Of the answers that came in time.
    pub valid: Share,
    pub wins: Share,
    pub blocks: Share,
    pub in_time: Share,
}

pub struct Grade {
    pub stop_reason: StopReason,
    pub sides: ByMark<Requirements>,
    pub findings: BTreeMap<Flaw, Finding>,
    pub cause: Option<Cause>,
    pub slowest: Option<AnsweredPosition>,
    /// How the player wrote its first square.
    pub spelling: Option<Spelling>,
}

impl Share {
    fn count(&mut self, is_right: bool) {
        self.of += 1;
        if is_right {
            self.right += 1;
        }
    }
}

impl Requirements {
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
    }
}

impl Grade {
    pub fn new(asked: &[AnsweredPosition], stop_reason: StopReason) -> Self {
        let mut sides = ByMark::<Requirements>::default();
        for position in asked {
            sides[position.me].count(position);
        }
        let first_square = asked.iter().find(|position| position.answer.choice.is_ok());
        Self {
            sides,
            findings: find_flaws(asked, matches!(stop_reason, StopReason::AskedAll)),
            cause: likely_cause(asked),
            slowest: asked.iter().max_by_key(|position| position.answer.took).cloned(),
            spelling: first_square.map(|position| position.answer.spelling),
            stop_reason,
        }
    }

    /// Whether the run was stopped before this player was finished.
    pub fn is_partial(&self) -> bool {
        matches!(self.stop_reason, StopReason::Interrupted)
    }

    pub fn positions(&self) -> usize {
        self.total(|side| side.in_time).of
    }

    pub fn count(&self, flaw: Flaw) -> usize {
        self.findings.get(&flaw).map_or(0, |finding| finding.count)
    }

    /// The findings that fail a player.
    pub fn failing_flaws(&self) -> impl Iterator<Item = (Flaw, &Finding)> {
        let all = self.findings.iter().map(|(flaw, finding)| (*flaw, finding));
        all.filter(|(flaw, _)| *flaw != Flaw::Blunder)
    }

    /// Whether more wins and blocks were lost than the legal answers account for.
    pub fn lost_chances_without_a_move(&self) -> bool {
        let wins = self.total(|side| side.wins);
        let blocks = self.total(|side| side.blocks);
        let missed = self.count(Flaw::MissedWin) + self.count(Flaw::MissedBlock);
        wins.right + blocks.right + missed < wins.of + blocks.of
    }

    pub fn slowest_time(&self) -> Duration {
        self.slowest.as_ref().map_or(Duration::ZERO, |slowest| slowest.answer.took)
    }

    pub fn verdict(&self) -> Verdict {
        let has_failed = self.failing_flaws().next().is_some();
        match self.stop_reason {
            StopReason::DidNotLoad(_) => Verdict::Error,
            _ if has_failed => Verdict::Fail,
            StopReason::AskedAll => Verdict::Pass,
            StopReason::TooManyTimeouts | StopReason::OutOfBudget | StopReason::Interrupted => {
                Verdict::Incomplete
            }
        }
    }

    /// The mean of three shares, out of 100 and rounded down. In whole numbers, so that it is exact.
    pub fn score(&self) -> u64 {
        let valid = Share { right: self.total(|side| side.valid).right, of: self.positions() };
        // With no chance to win or block, validity is all that is known.
        let or_valid = |share: Share| if share.of == 0 { valid } else { share };
        let shares =
            [valid, self.total(|side| side.wins), self.total(|side| side.blocks)].map(or_valid);
        // The shares are added as fractions, whose denominator outgrows 32 bits.
        let mut numerator = 0_u64;
        let mut denominator = 1_u64;
        for share in shares {
            let of = share.of as u64;
            numerator = numerator * of + share.right as u64 * denominator;
            denominator *= of;
        }
        (100 * numerator).checked_div(3 * denominator).unwrap_or(0)
    }

    fn total(&self, share: impl Fn(&Requirements) -> Share) -> Share {
        let ByMark { x, o } = self.sides.as_ref().map(share);
        Share { right: x.right + o.right, of: x.of + o.of }
    }
}

#[cfg(test)]
mod tests {
    use ttt_protocol::Board;
    use ttt_protocol::strategy::first;

    use super::*;
    use crate::arena::test_answers::{answers, best};
    use crate::player::Fault;

    #[test]
    fn the_first_empty_square_scores_63() {
        let grade =
            Grade::new(&answers(|board, _| Ok(first(board).unwrap())), StopReason::AskedAll);
        assert_eq!(Flaw::ALL.map(|flaw| grade.count(flaw)), [0, 0, 0, 1311, 820, 1869]);
        assert_eq!(
            [grade.total(|side| side.wins).of, grade.total(|side| side.blocks).of],
            [2358, 1484]
        );
        assert_eq!((grade.verdict(), grade.score()), (Verdict::Fail, 63));
    }

    #[test]
    fn a_clean_record_passes_only_when_it_is_whole() {
        let asked = answers(|board, _| Ok(best(board)));
        let judged = |asked, stop_reason| {
            let grade = Grade::new(asked, stop_reason);
            (grade.verdict(), grade.score())
        };
        assert_eq!(judged(&asked, StopReason::AskedAll), (Verdict::Pass, 100));
        assert_eq!(judged(&asked[..1], StopReason::OutOfBudget), (Verdict::Incomplete, 100));
        let refused = PlayerError::Refused(String::new());
        assert_eq!(judged(&[], StopReason::DidNotLoad(refused)), (Verdict::Error, 0));
    }

    #[test]
    fn a_fault_is_in_its_own_games_only_if_its_own_moves_lead_there() {
        // As X it opens in the top left corner.
        for (rows, own) in [([[1, 2, 0], [0; 3], [0; 3]], 1), ([[2, 1, 0], [0; 3], [0; 3]], 0)] {
            let crash =
                |board: Board| (board.rows() == rows).then(|| Fault::Crashed("oops".into()));
            let asked = answers(|board, _| crash(board).map_or(Ok(best(board)), Err));
            let grade = Grade::new(&asked, StopReason::AskedAll);
            assert_eq!((grade.findings[&Flaw::Crash].in_own_games, grade.score()), (Some(own), 99));
        }
    }
}
