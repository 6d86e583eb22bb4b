//! The positions that a player is graded on.

use std::sync::LazyLock;

use ttt_protocol::strategy::worth;
use ttt_protocol::{Board, Mark};

use super::rubric::Criterion;

/// Every position in which a move is due. Fullest first: a slow search still gets through most.
pub static POSITIONS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let mut boards: Vec<_> = Board::all().filter(|board| board.turn().is_some()).collect();
    boards.reverse();
    boards
});

/// Those in which one of `sides` is to move.
pub fn positions(sides: &[Mark]) -> impl Iterator<Item = Board> {
    POSITIONS.iter().copied().filter(|board| board.turn().is_some_and(|me| sides.contains(&me)))
}

/// In how many positions of `sides` the criterion can be met. `never-loses` has one a side.
pub fn chances(criterion: Criterion, sides: &[Mark]) -> usize {
    let has_threat = |board: Board, mark| board.threats(mark).next().is_some();
    let count = |is_a_chance: &dyn Fn(Board, Mark) -> bool| {
        let turns = positions(sides).map(|board| (board, board.turn().expect("a move is due")));
        turns.filter(|&(board, me)| is_a_chance(board, me)).count()
    };
    match criterion {
        Criterion::Valid => positions(sides).count(),
        Criterion::Wins => count(&has_threat),
        Criterion::Blocks => {
            count(&|board, me| !has_threat(board, me) && has_threat(board, me.other()))
        }
        Criterion::Optimal => count(&|board, _| allows_a_blunder(board)),
        Criterion::NeverLoses => sides.len(),
    }
}

pub fn allows_a_blunder(board: Board) -> bool {
    let worths = board.empty_squares().map(|square| worth(board, square));
    worths.clone().min() != worths.max()
}
