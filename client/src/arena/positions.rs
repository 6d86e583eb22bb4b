//! The positions that a player is graded on.

use std::sync::LazyLock;

use ttt_protocol::Board;

/// Every position in which a move is due. Fullest first: a slow search still gets through most.
pub static POSITIONS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let mut boards: Vec<_> = Board::all().filter(|board| board.turn().is_some()).collect();
    boards.reverse();
    boards
});
