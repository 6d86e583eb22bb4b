//! Judges a player's answers, and keeps only what feedback needs of them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::time::Duration;

use serde::Serialize;
use ttt_protocol::internal::ByMark;
use ttt_protocol::strategy::worth;
use ttt_protocol::{Board, Mark, Square};

use super::cause::{Cause, likely_cause};
use crate::player::{Answer, Fault, Spelling};

const EXAMPLES: usize = 3;

/// One position, and what the player made of it.
#[derive(Clone)]
pub struct Asked {
    pub board: Board,
    pub me: Mark,
    pub answer: Answer,
}

/// Why no more positions were asked.
#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    AskedAll,
    DidNotLoad(String),
    TooManyTimeouts,
    OutOfBudget,
    Interrupted,
}

/// What can be wrong with an answer, gravest first. A blunder alone fails nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    Crash,
    Timeout,
    Illegal,
    MissedWin,
    MissedBlock,
    Blunder,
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

/// All the positions with one flaw.
pub struct Finding {
    pub count: usize,
    /// How many can come up in the player's own games; unknown unless all positions were asked.
    pub in_own_games: Option<usize>,
    /// The simplest.
    pub examples: Vec<Example>,
}

pub struct Example {
    pub asked: Asked,
    /// It is known to come up in the player's own games.
    pub in_own_games: bool,
}

pub struct Grade {
    pub ending: Ending,
    pub sides: ByMark<Requirements>,
    pub findings: BTreeMap<Flaw, Finding>,
    pub cause: Option<Cause>,
    pub slowest: Option<Asked>,
    /// How the player wrote its first square.
    pub spelling: Option<Spelling>,
}

impl Asked {
    /// The answer, if it is an empty square.
    pub fn legal(&self) -> Option<Square> {
        self.answer.choice.as_ref().ok().copied().filter(|&square| self.board.get(square).is_none())
    }

    pub fn wins(&self) -> impl Iterator<Item = Square> + use<> {
        self.board.threats(self.me)
    }

    /// Blocking is due only when there is no win.
    pub fn blocks(&self) -> impl Iterator<Item = Square> + use<> {
        let due = self.wins().next().is_none();
        self.board.threats(self.me.other()).filter(move |_| due)
    }

    /// The moves that keep the position's worth.
    pub fn best(&self) -> impl Iterator<Item = Square> + use<> {
        let board = self.board;
        let most = board.empty_squares().map(|square| worth(board, square)).max();
        board.empty_squares().filter(move |&square| Some(worth(board, square)) == most)
    }

    pub fn has(&self, flaw: Flaw) -> bool {
        match (&self.answer.choice, self.legal()) {
            (Err(Fault::Crashed(_)), _) => flaw == Flaw::Crash,
            (Err(Fault::TimedOut(_)), _) => flaw == Flaw::Timeout,
            (_, None) => flaw == Flaw::Illegal,
            (_, Some(_)) => match flaw {
                Flaw::MissedWin => self.chose(self.wins()) == Some(false),
                Flaw::MissedBlock => self.chose(self.blocks()) == Some(false),
                Flaw::Blunder => self.chose(self.best()) == Some(false),
                Flaw::Crash | Flaw::Timeout | Flaw::Illegal => false,
            },
        }
    }

    /// Whether the answer is one of `squares`, unless there are none.
    fn chose(&self, squares: impl Iterator<Item = Square>) -> Option<bool> {
        squares.map(|square| self.legal() == Some(square)).max()
    }
}

impl Flaw {
    const ALL: [Self; 6] = [
        Self::Crash,
        Self::Timeout,
        Self::Illegal,
        Self::MissedWin,
        Self::MissedBlock,
        Self::Blunder,
    ];
}

impl Share {
    fn count(&mut self, right: Option<bool>) {
        self.of += usize::from(right.is_some());
        self.right += usize::from(right == Some(true));
    }
}

impl Grade {
    pub fn new(asked: &[Asked], ending: Ending) -> Self {
        let mut sides = ByMark::<Requirements>::default();
        for one in asked {
            let (side, in_time) = (&mut sides[one.me], !one.has(Flaw::Timeout));
            side.in_time.count(Some(in_time));
            side.valid.count(in_time.then(|| one.legal().is_some()));
            side.wins.count(one.chose(one.wins()));
            side.blocks.count(one.chose(one.blocks()));
        }
        let own_games = (ending == Ending::AskedAll).then(|| own_games(asked));
        let find = |flaw| Some((flaw, finding(asked, flaw, own_games.as_ref())?));
        Self {
            ending,
            findings: Flaw::ALL.into_iter().filter_map(find).collect(),
            cause: likely_cause(asked),
            slowest: asked.iter().max_by_key(|one| one.answer.took).cloned(),
            spelling: asked
                .iter()
                .find(|one| one.answer.choice.is_ok())
                .map(|one| one.answer.spelling),
            sides,
        }
    }

    pub fn positions(&self) -> usize {
        self.total(|side| side.in_time).of
    }

    pub fn count(&self, flaw: Flaw) -> usize {
        self.findings.get(&flaw).map_or(0, |finding| finding.count)
    }

    /// The findings that fail a player.
    pub fn faults(&self) -> impl Iterator<Item = (Flaw, &Finding)> {
        let all = self.findings.iter().map(|(flaw, finding)| (*flaw, finding));
        all.filter(|(flaw, _)| *flaw != Flaw::Blunder)
    }

    /// Whether more wins and blocks were lost than the legal answers account for.
    pub fn lost_chances_without_a_move(&self) -> bool {
        let (wins, blocks) = (self.total(|side| side.wins), self.total(|side| side.blocks));
        let missed = self.count(Flaw::MissedWin) + self.count(Flaw::MissedBlock);
        wins.right + blocks.right + missed < wins.of + blocks.of
    }

    pub fn slowest_time(&self) -> Duration {
        self.slowest.as_ref().map_or(Duration::ZERO, |slowest| slowest.answer.took)
    }

    pub fn verdict(&self) -> Verdict {
        match self.ending {
            Ending::DidNotLoad(_) => Verdict::Error,
            _ if self.faults().next().is_some() => Verdict::Fail,
            Ending::AskedAll => Verdict::Pass,
            _ => Verdict::Incomplete,
        }
    }

    /// The mean of three shares, out of 100 and rounded down. In whole numbers, so that it is exact.
    pub fn score(&self) -> usize {
        let valid = Share { right: self.total(|side| side.valid).right, of: self.positions() };
        // With no chance to win or block, validity is all that is known.
        let or_valid = |share: Share| if share.of == 0 { valid } else { share };
        let shares =
            [valid, self.total(|side| side.wins), self.total(|side| side.blocks)].map(or_valid);
        let (sum, whole) = shares.iter().fold((0, 1), |(sum, whole), share| {
            (sum * share.of + share.right * whole, whole * share.of)
        });
        (100 * sum).checked_div(3 * whole).unwrap_or(0)
    }

    fn total(&self, share: impl Fn(&Requirements) -> Share) -> Share {
        let (x, o) = (share(&self.sides.x), share(&self.sides.o));
        Share { right: x.right + o.right, of: x.of + o.of }
    }
}

fn finding(asked: &[Asked], flaw: Flaw, own_games: Option<&HashSet<Board>>) -> Option<Finding> {
    let is_own = |one: &Asked| own_games.is_some_and(|own| own.contains(&one.board));
    let example = |one: &Asked| Example { asked: one.clone(), in_own_games: is_own(one) };
    let mut flawed: Vec<_> = asked.iter().filter(|one| one.has(flaw)).collect();
    flawed.sort_by_key(|one| (one.board.ply(), !is_own(one), Reverse(one.board.rows())));
    (!flawed.is_empty()).then(|| Finding {
        count: flawed.len(),
        in_own_games: own_games.map(|_| flawed.iter().filter(|one| is_own(one)).count()),
        examples: flawed.into_iter().take(EXAMPLES).map(example).collect(),
    })
}

/// The positions that the player can face, on either side, if it answers as it did here.
fn own_games(asked: &[Asked]) -> HashSet<Board> {
    let moves: HashMap<_, _> = asked.iter().map(|one| (one.board, one.legal())).collect();
    let replies = |board: Board| board.successors().map(|(_, next)| next);
    let mut open: Vec<_> = replies(Board::EMPTY).chain([Board::EMPTY]).collect();
    let mut faced = HashSet::new();
    while let Some(board) = open.pop() {
        if faced.insert(board)
            && let Some(&Some(square)) = moves.get(&board)
        {
            open.extend(board.play(square).into_iter().flat_map(replies));
        }
    }
    faced
}

#[cfg(test)]
pub mod tests {
    use ttt_protocol::strategy::{Level, first};

    use super::*;
    use crate::arena::check::POSITIONS;

    /// Every position, as answered by `choose`.
    pub fn answers(choose: impl Fn(Board, Mark) -> Result<Square, Fault>) -> Vec<Asked> {
        let ask = |&board: &Board| {
            let me = board.turn().unwrap();
            let answer = Answer {
                game: ttt_protocol::wire::GameId(1),
                ply: board.ply(),
                choice: choose(board, me),
                spelling: Spelling::List,
                took: Duration::ZERO,
                output: String::new(),
            };
            Asked { board, me, answer }
        };
        POSITIONS.iter().map(ask).collect()
    }

    pub fn best(board: Board) -> Square {
        Level::Perfect.candidates(board).next().unwrap()
    }

    #[test]
    fn the_first_empty_square_scores_63() {
        let grade = Grade::new(&answers(|board, _| Ok(first(board).unwrap())), Ending::AskedAll);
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
        let judged = |asked, ending| {
            let grade = Grade::new(asked, ending);
            (grade.verdict(), grade.score())
        };
        assert_eq!(judged(&asked, Ending::AskedAll), (Verdict::Pass, 100));
        assert_eq!(judged(&asked[..1], Ending::OutOfBudget), (Verdict::Incomplete, 100));
        assert_eq!(judged(&[], Ending::DidNotLoad(String::new())), (Verdict::Error, 0));
    }

    #[test]
    fn a_fault_is_in_its_own_games_only_if_its_own_moves_lead_there() {
        // As X it opens in the top left corner.
        for (rows, own) in [([[1, 2, 0], [0; 3], [0; 3]], 1), ([[2, 1, 0], [0; 3], [0; 3]], 0)] {
            let crash =
                |board: Board| (board.rows() == rows).then(|| Fault::Crashed("oops".into()));
            let asked = answers(|board, _| crash(board).map_or(Ok(best(board)), Err));
            let grade = Grade::new(&asked, Ending::AskedAll);
            assert_eq!((grade.findings[&Flaw::Crash].in_own_games, grade.score()), (Some(own), 99));
        }
    }
}
