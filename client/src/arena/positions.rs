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
    let is_a_chance = |&board: &Board| {
        let me = board.turn().expect("a move is due");
        match criterion {
            Criterion::Valid | Criterion::NeverLoses => true,
            Criterion::Wins => has_threat(board, me),
            Criterion::Blocks => !has_threat(board, me) && has_threat(board, me.other()),
            Criterion::Optimal => allows_a_blunder(board),
        }
    };
    if criterion == Criterion::NeverLoses {
        sides.len()
    } else {
        positions(sides).filter(is_a_chance).count()
    }
}

pub fn allows_a_blunder(board: Board) -> bool {
    let worths = board.empty_squares().map(|square| worth(board, square));
    worths.clone().min() != worths.max()
}
