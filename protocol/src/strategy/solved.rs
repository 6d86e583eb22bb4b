//! The whole game, solved on first use.

use std::collections::HashMap;
use std::fmt;
use std::ops::Neg;
use std::sync::LazyLock;

use serde::Serialize;

use crate::rules::{Board, ByMark, Mark, Outcome, Square};

/// What best play by both sides leads to, for one of them. A win is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Worth {
    /// The opponent can force a win.
    Loss,
    /// Neither side can.
    Draw,
    /// This side can.
    Win,
}

/// What playing `square` is worth to the side to move, or `None` if it cannot be played.
///
/// ```
/// use ttt_protocol::Board;
/// use ttt_protocol::strategy::{Worth, worth};
///
/// let board = Board::try_from([[0, 0, 1], [1, 0, 0], [0, 2, 0]])?;
/// assert_eq!(worth(board, "B2".parse()?), Some(Worth::Draw));
/// assert_eq!(worth(board, "C2".parse()?), Some(Worth::Loss));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn worth(board: Board, square: Square) -> Option<Worth> {
    board.play(square).ok().map(|next| -solution(next).worth)
}

#[derive(Clone, Copy)]
pub(super) struct Solution {
    /// For the side that did not move last.
    worth: Worth,
    /// The moves of these two levels, as masks of squares.
    pub(super) perfect: u16,
    pub(super) cunning: u16,
    /// Each side's chance to win as `cunning` against `random`, out of [`CERTAIN`].
    chance: ByMark<u32>,
}

/// 9!, so that every mean over a position's moves is a whole number and ties are exact.
const CERTAIN: u32 = 362_880;

pub(super) fn solution(board: Board) -> Solution {
    static SOLVED: LazyLock<HashMap<Board, Solution>> = LazyLock::new(|| {
        let mut solved = HashMap::new();
        solve(Board::EMPTY, &mut solved);
        solved
    });
    SOLVED[&board]
}

fn solve(board: Board, solved: &mut HashMap<Board, Solution>) -> Solution {
    if let Some(&known) = solved.get(&board) {
        return known;
    }
    let solution = match board.turn() {
        None => ended(board.outcome().and_then(Outcome::winner)),
        Some(me) => {
            let moves: Vec<_> =
                board.successors().map(|(square, next)| (square, solve(next, solved))).collect();
            best_of(&moves, me, careful_mask(board, me))
        }
    };
    solved.insert(board, solution);
    solution
}

fn ended(winner: Option<Mark>) -> Solution {
    Solution {
        worth: if winner.is_some() { Worth::Loss } else { Worth::Draw },
        perfect: 0,
        cunning: 0,
        chance: ByMark::from_fn(|mark| if winner == Some(mark) { CERTAIN } else { 0 }),
    }
}

/// Solves a position from the solutions that its `moves` lead to.
fn best_of(moves: &[(Square, Solution)], me: Mark, careful: u16) -> Solution {
    let worth = moves.iter().map(|(_, next)| -next.worth).fold(Worth::Loss, Worth::max);
    let is_perfect =
        |(square, next): &(Square, Solution)| careful & square.bit() != 0 && -next.worth == worth;
    let perfect: Vec<_> = moves.iter().copied().filter(is_perfect).collect();
    let my_chance = perfect.iter().map(|(_, next)| next.chance[me]).fold(0, u32::max);
    let cunning = perfect.iter().filter(|(_, next)| next.chance[me] == my_chance);

    // For the other side's chance it is `random` that moves here, so every move is as likely.
    let mut sum = 0;
    let mut count = 0;
    for (_, next) in moves {
        sum += next.chance[me.other()];
        count += 1;
    }
    Solution {
        worth,
        perfect: mask(perfect.iter().map(|&(square, _)| square)),
        cunning: mask(cunning.map(|&(square, _)| square)),
        chance: ByMark::seen_from(me, my_chance, sum / count),
    }
}

/// The moves that win, else those that block, else all.
pub(super) fn careful_mask(board: Board, me: Mark) -> u16 {
    let wins = mask(board.threats(me));
    let blocks = mask(board.threats(me.other()));
    if wins != 0 {
        wins
    } else if blocks != 0 {
        blocks
    } else {
        mask(board.empty_squares())
    }
}

pub(super) fn mask(squares: impl Iterator<Item = Square>) -> u16 {
    squares.fold(0, |mask, square| mask | square.bit())
}

/// The same result, seen from the other side.
impl Neg for Worth {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cunning_beats_random_as_often_as_it_can_be_beaten() {
        let chance = solution(Board::EMPTY).chance;
        assert_eq!(chance, ByMark { x: CERTAIN / 192 * 191, o: CERTAIN / 945 * 866 });
    }
}
