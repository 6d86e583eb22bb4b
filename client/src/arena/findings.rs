//! The positions with each flaw: how many, the simplest, and whether they matter in play.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use ttt_protocol::Board;

use super::answered::{AnsweredPosition, Flaw, with_flaw};

const EXAMPLES: usize = 3;

/// All the positions with one flaw.
pub struct Finding {
    pub count: usize,
    /// How many can come up in the player's own games; unknown unless all positions were asked.
    pub in_own_games: Option<usize>,
    /// The simplest.
    pub examples: Vec<Example>,
}

pub struct Example {
    pub asked: AnsweredPosition,
    /// It is known to come up in the player's own games.
    pub in_own_games: bool,
}

/// A finding for each flaw that there is. `asked_all` says whether every position was asked.
pub(super) fn find_flaws(asked: &[AnsweredPosition], asked_all: bool) -> BTreeMap<Flaw, Finding> {
    let own_games = asked_all.then(|| positions_in_own_games(asked));
    let mut findings = BTreeMap::new();
    for flaw in Flaw::ALL {
        let flawed = with_flaw(asked, flaw);
        if !flawed.is_empty() {
            findings.insert(flaw, finding(flawed, own_games.as_ref()));
        }
    }
    findings
}

fn finding(mut flawed: Vec<&AnsweredPosition>, own_games: Option<&HashSet<Board>>) -> Finding {
    let is_own =
        |position: &AnsweredPosition| own_games.is_some_and(|own| own.contains(&position.board));
    let example = |position: &AnsweredPosition| Example {
        asked: position.clone(),
        in_own_games: is_own(position),
    };
    // The emptiest come first, and of those the ones that matter in play.
    flawed.sort_by_key(|position| {
        (position.board.ply(), !is_own(position), Reverse(position.board.rows()))
    });
    Finding {
        count: flawed.len(),
        in_own_games: own_games.map(|_| flawed.iter().filter(|position| is_own(position)).count()),
        examples: flawed.into_iter().take(EXAMPLES).map(example).collect(),
    }
}

/// The positions that the player can face, on either side, if it answers as it did here.
fn positions_in_own_games(asked: &[AnsweredPosition]) -> HashSet<Board> {
    let moves: HashMap<_, _> =
        asked.iter().map(|position| (position.board, position.legal())).collect();
    let replies = |board: Board| board.successors().map(|(_, next)| next);
    let mut open: Vec<_> = replies(Board::EMPTY).chain([Board::EMPTY]).collect();
    let mut faced = HashSet::new();
    while let Some(board) = open.pop() {
        let is_new = faced.insert(board);
        if is_new && let Some(&Some(square)) = moves.get(&board) {
            open.extend(board.play(square).into_iter().flat_map(replies));
        }
    }
    faced
}
