//! The positions that a player is graded on.

use std::sync::LazyLock;

use ttt_protocol::internal::ByMark;
use ttt_protocol::strategy::worth;
use ttt_protocol::{Board, Mark};

/// Every position in which a move is due. Fullest first: a slow search still gets through most.
pub static POSITIONS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let mut boards: Vec<_> = Board::all().filter(|board| board.turn().is_some()).collect();
    boards.reverse();
    boards
});

/// In how many of its positions each side could blunder.
pub static CHANCES_TO_BLUNDER: LazyLock<ByMark<usize>> = LazyLock::new(|| {
    let count = |side| positions(&[side]).filter(|&board| allows_a_blunder(board)).count();
    ByMark { x: count(Mark::X), o: count(Mark::O) }
});

/// Those in which one of `sides` is to move.
pub fn positions(sides: &[Mark]) -> impl Iterator<Item = Board> {
    POSITIONS.iter().copied().filter(|board| board.turn().is_some_and(|me| sides.contains(&me)))
}

pub fn allows_a_blunder(board: Board) -> bool {
    let worths = board.empty_squares().map(|square| worth(board, square));
    worths.clone().min() != worths.max()
}
