//! Sums up a player's answers under a rubric, and keeps only what feedback needs of them.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::Serialize;
use ttt_protocol::Mark;

use super::answered::{AnsweredPosition, Flaw};
use super::cause::{Cause, likely_cause};
use super::defeat::{Defeat, Safety};
use super::findings::{Finding, find_flaws};
use super::points::{Points, Share, weighted_mean};
use super::positions::chances;
use super::rubric::{Criterion, Rubric};
use super::side_record::SideRecord;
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

pub struct Grade {
    pub rubric: Rubric,
    pub stop_reason: StopReason,
    /// What was not asked earns nothing of any criterion. Otherwise the first few positions, which
    /// are the easiest, could put full marks into a gradebook.
    pub unasked_earn_nothing: bool,
    /// Those that were to be asked.
    pub sides: Vec<SideRecord>,
    pub findings: BTreeMap<Flaw, Finding>,
    cause: Option<Cause>,
    pub slowest: Option<AnsweredPosition>,
    /// How the player wrote its first square.
    pub spelling: Option<Spelling>,
}

impl Grade {
    pub fn new(
        asked: &[AnsweredPosition],
        stop_reason: StopReason,
        rubric: Rubric,
        sides: &[Mark],
    ) -> Self {
        let first_square = asked.iter().find(|position| position.answer.choice.is_ok());
        Self {
            rubric,
            unasked_earn_nothing: false,
            sides: sides.iter().map(|&me| SideRecord::new(asked, me)).collect(),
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

    /// Only a player that has loaded and answered can show which homework it is for.
    pub fn has_answers(&self) -> bool {
        self.positions() > 0
    }

    /// The sides that were to be asked.
    pub fn marks(&self) -> Vec<Mark> {
        self.sides.iter().map(|side| side.me).collect()
    }

    pub fn positions(&self) -> usize {
        self.tried(Criterion::Valid).of
    }

    pub fn count(&self, flaw: Flaw) -> usize {
        self.findings.get(&flaw).map_or(0, |finding| finding.count)
    }

    /// The findings that fail a player under its rubric.
    pub fn failing_flaws(&self) -> impl Iterator<Item = (Flaw, &Finding)> {
        let all = self.findings.iter().map(|(flaw, finding)| (*flaw, finding));
        all.filter(|(flaw, _)| self.rubric.requires(flaw.criterion()))
    }

    /// The likely cause of those findings.
    pub fn cause(&self) -> Option<&Cause> {
        let cause = self.cause.as_ref()?;
        let explains = |flaw| match cause {
            Cause::Unhurried => matches!(flaw, Flaw::MissedWin | Flaw::MissedBlock),
            _ => true,
        };
        self.failing_flaws().any(|(flaw, _)| explains(flaw)).then_some(cause)
    }

    /// Whether more wins and blocks were lost than the legal answers account for.
    pub fn lost_chances_without_a_move(&self) -> bool {
        let chances = self.tried(Criterion::Wins).plus(self.tried(Criterion::Blocks));
        chances.right + self.count(Flaw::MissedWin) + self.count(Flaw::MissedBlock) < chances.of
    }

    pub fn slowest_time(&self) -> Duration {
        self.slowest.as_ref().map_or(Duration::ZERO, |slowest| slowest.answer.took)
    }

    pub fn shortest_defeat(&self) -> Option<&Defeat> {
        let defeats = self.sides.iter().filter_map(|side| match &side.safety {
            Safety::Loses(defeat) => Some(&**defeat),
            Safety::NeverLoses | Safety::Unknown => None,
        });
        defeats.min_by_key(|defeat| defeat.moves.len())
    }

    /// `None` if too little was asked to know.
    pub fn can_lose(&self) -> Option<bool> {
        let Share { right, of } = self.tried(Criterion::NeverLoses);
        (right < of || of == self.sides.len()).then_some(right < of)
    }

    pub fn verdict(&self) -> Verdict {
        let has_failed = self.sides.iter().any(|side| fails(side, &self.rubric));
        match self.stop_reason {
            StopReason::DidNotLoad(_) => Verdict::Error,
            _ if has_failed => Verdict::Fail,
            StopReason::AskedAll => Verdict::Pass,
            StopReason::TooManyTimeouts | StopReason::OutOfBudget | StopReason::Interrupted => {
                Verdict::Incomplete
            }
        }
    }

    pub fn points(&self) -> Points {
        let whole = self.rubric.max_points().hundredths;
        Points { hundredths: self.rubric.earned(whole, |criterion| self.share(criterion)) }
    }

    /// What it earns of the `most` points that `criterion` gives.
    pub fn points_for(&self, criterion: Criterion, most: Points) -> Points {
        let share = std::iter::once((1, self.share(criterion)));
        Points { hundredths: weighted_mean(share, most.hundredths) }
    }

    /// The points as a percentage, rounded down.
    pub fn score(&self) -> u64 {
        self.rubric.earned(100, |criterion| self.share(criterion))
    }

    /// Whether it fails only for being in no hurry, as a flawless search is.
    pub fn would_pass_as_a_search(&self) -> bool {
        self.has_failed_in_full() && !self.sides.iter().any(|side| fails(side, &Rubric::minimax()))
    }

    /// The one side on which it plays well, if it seems to be written for that side alone.
    pub fn only_good_side(&self) -> Option<Mark> {
        let is_good =
            |side: &&SideRecord| !fails(side, &self.rubric) || !fails(side, &Rubric::minimax());
        let good: Vec<_> = self.sides.iter().filter(is_good).collect();
        (self.has_failed_in_full() && self.sides.len() == 2 && good.len() == 1).then(|| good[0].me)
    }

    /// Whether the answers on one side meet the rubric.
    pub fn passes_as(&self, me: Mark) -> bool {
        self.sides.iter().any(|side| side.me == me && !fails(side, &self.rubric))
    }

    fn has_failed_in_full(&self) -> bool {
        self.verdict() == Verdict::Fail && matches!(self.stop_reason, StopReason::AskedAll)
    }

    /// The share of a criterion's points that it earns.
    fn share(&self, criterion: Criterion) -> Share {
        let tried = self.tried(criterion);
        // The positions that a slow search does not reach are the ones that matter most to these.
        let is_of_all = matches!(criterion, Criterion::Optimal | Criterion::NeverLoses)
            || self.unasked_earn_nothing;
        if is_of_all && !matches!(self.stop_reason, StopReason::AskedAll) {
            Share { of: chances(criterion, &self.marks()), ..tried }
        } else if tried.of == 0 {
            // With no chance to win or block, validity is all that is known.
            self.tried(Criterion::Valid)
        } else {
            tried
        }
    }

    fn tried(&self, criterion: Criterion) -> Share {
        self.sides.iter().map(|side| side.tried(criterion)).fold(Share::default(), Share::plus)
    }
}

fn fails(side: &SideRecord, rubric: &Rubric) -> bool {
    Criterion::ALL.into_iter().any(|criterion| rubric.requires(criterion) && side.fails(criterion))
}

#[cfg(test)]
mod tests {
    use ttt_protocol::Board;
    use ttt_protocol::strategy::{first, worth};

    use super::*;
    use crate::arena::test_answers::{answers, best};
    use crate::player::Fault;

    fn graded(asked: &[AnsweredPosition], stop_reason: StopReason, rubric: &str) -> Grade {
        Grade::new(asked, stop_reason, rubric.parse().unwrap(), &Mark::ALL)
    }

    fn unhurried(board: Board) -> ttt_protocol::Square {
        board.empty_squares().max_by_key(|&square| worth(board, square)).unwrap()
    }

    #[test]
    fn the_first_empty_square_scores_63() {
        let asked = answers(|board, _| Ok(first(board).unwrap()));
        let grade = graded(&asked, StopReason::AskedAll, "win-and-block");
        assert_eq!(Flaw::ALL.map(|flaw| grade.count(flaw)), [0, 0, 0, 1311, 820, 1869]);
        assert_eq!(Criterion::ALL.map(|it| grade.share(it).of), [4520, 2358, 1484, 3191, 2]);
        assert_eq!(Criterion::ALL.map(|it| chances(it, &Mark::ALL)), [4520, 2358, 1484, 3191, 2]);
        assert_eq!((grade.verdict(), grade.score()), (Verdict::Fail, 63));
        assert_eq!(grade.points().to_string(), "63.04");

        // 5 + 3 × (3191 − 1869) / 3191, and nothing for either side.
        let grade = graded(&asked, StopReason::AskedAll, "valid=5,optimal=3,never-loses=12");
        assert_eq!((grade.points().to_string(), grade.score()), ("6.24".into(), 31));
    }

    #[test]
    fn a_clean_record_passes_only_when_it_is_whole() {
        let asked = answers(|board, _| Ok(best(board)));
        let judged = |asked, stop_reason, rubric| {
            let grade = graded(asked, stop_reason, rubric);
            (grade.verdict(), grade.score(), grade.can_lose())
        };
        for rubric in ["win-and-block", "minimax"] {
            assert_eq!(
                judged(&asked, StopReason::AskedAll, rubric),
                (Verdict::Pass, 100, Some(false))
            );
            let refused = StopReason::DidNotLoad(PlayerError::refused(String::new()));
            assert_eq!(judged(&[], refused, rubric), (Verdict::Error, 0, None));
        }
        for (rubric, score) in [("win-and-block", 100), ("minimax", 20)] {
            let judged = judged(&asked[..1], StopReason::OutOfBudget, rubric);
            assert_eq!(judged, (Verdict::Incomplete, score, None));
        }
    }

    #[test]
    fn valid_moves_are_needed_to_pass_under_any_rubric() {
        let crash = || Err(Fault::Crashed(String::new()));
        let asked = answers(|board, _| if board.ply() == 0 { crash() } else { Ok(best(board)) });
        let grade = graded(&asked, StopReason::AskedAll, "wins=1");
        assert_eq!((grade.verdict(), grade.score()), (Verdict::Fail, 100));
    }

    #[test]
    fn a_cause_is_given_only_for_what_the_rubric_holds_against_a_player() {
        let crash = || Err(Fault::Crashed(String::new()));
        let asked =
            answers(|board, _| if board.ply() == 0 { crash() } else { Ok(unhurried(board)) });
        let cause = |rubric| graded(&asked, StopReason::AskedAll, rubric).cause().cloned();
        assert_eq!(cause("win-and-block"), Some(Cause::Unhurried));
        assert_eq!(cause("minimax"), None);
    }

    #[test]
    fn another_rubric_or_one_side_is_suggested_only_where_it_would_help() {
        let suggested = |choose: fn(Board, Mark) -> ttt_protocol::Square| {
            let asked = answers(|board, me| Ok(choose(board, me)));
            let grade = graded(&asked, StopReason::AskedAll, "win-and-block");
            (grade.would_pass_as_a_search(), grade.only_good_side())
        };
        assert_eq!(suggested(|board, _| best(board)), (false, None));
        assert_eq!(suggested(|board, _| first(board).unwrap()), (false, None));
        assert_eq!(suggested(|board, _| unhurried(board)), (true, None));
        let as_o = |board, me| if me == Mark::O { unhurried(board) } else { first(board).unwrap() };
        assert_eq!(suggested(as_o), (false, Some(Mark::O)));
    }

    #[test]
    fn a_fault_is_in_its_own_games_only_if_its_own_moves_lead_there() {
        // As X it opens in the top left corner.
        for (rows, own) in [([[1, 2, 0], [0; 3], [0; 3]], 1), ([[2, 1, 0], [0; 3], [0; 3]], 0)] {
            let crash =
                |board: Board| (board.rows() == rows).then(|| Fault::Crashed("oops".into()));
            let asked = answers(|board, _| crash(board).map_or(Ok(best(board)), Err));
            let grade = graded(&asked, StopReason::AskedAll, "win-and-block");
            assert_eq!((grade.findings[&Flaw::Crash].in_own_games, grade.score()), (Some(own), 99));
        }
    }
}
