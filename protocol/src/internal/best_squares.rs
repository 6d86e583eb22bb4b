//! The moves that are no blunder.

use crate::strategy::worth;
use crate::{Board, Square};

/// All the squares that keep the position's worth, be it sooner or later.
pub fn best_squares(board: Board) -> impl Iterator<Item = Square> {
    let most = board.empty_squares().map(|square| worth(board, square)).max();
    board.empty_squares().filter(move |&square| Some(worth(board, square)) == most)
}
