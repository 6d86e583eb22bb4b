use serde::Serialize;

use super::{Level, Worth, worth};
use crate::{Board, Mark, Moves, Square};

/// One move of a game, judged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    /// Who moved.
    pub mark: Mark,
    /// Where.
    pub square: Square,
    /// The board after the move.
    pub board: Board,
    /// What the best move was worth to the mover.
    pub best: Worth,
    /// What this one is worth.
    pub worth: Worth,
    /// After a blunder, the moves that would have kept `best`. Otherwise empty.
    pub better: Vec<Square>,
}

/// Judges each move of a game.
pub fn review(moves: Moves) -> Vec<Step> {
    let judge = |before: &mut Board, &square: &Square| {
        let perfect = Level::Perfect.candidates(*before);
        let best = worth(*before, perfect.clone().next()?)?;
        let worth = worth(*before, square)?;
        let mark = before.turn()?;
        *before = before.play(square).ok()?;
        let better = perfect.filter(|_| worth < best).collect();
        Some(Step { mark, square, board: *before, best, worth, better })
    };
    moves.iter().scan(Board::EMPTY, judge).collect()
}
