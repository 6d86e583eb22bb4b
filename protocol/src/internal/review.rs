//! Judges each move of a game against the solved game.

use serde::Serialize;

use crate::rules::{Board, Mark, Moves, Square};
use crate::strategy::{Level, Worth, worth};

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

impl Step {
    /// Whether the move gave away a win or a draw.
    pub fn is_blunder(&self) -> bool {
        self.worth < self.best
    }
}

/// Judges each move of a game.
pub fn review(moves: Moves) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut board = Board::EMPTY;
    for &square in moves.iter() {
        #[expect(clippy::missing_panics_doc, reason = "`Moves` holds only legal moves")]
        let step = judge(board, square).expect("the move is legal");
        board = step.board;
        steps.push(step);
    }
    steps
}

/// `None` if `square` cannot be played.
fn judge(before: Board, square: Square) -> Option<Step> {
    let perfect: Vec<Square> = Level::Perfect.candidates(before).collect();
    let best = worth(before, *perfect.first()?)?;
    let worth = worth(before, square)?;
    let better = if worth < best { perfect } else { Vec::new() };
    Some(Step {
        mark: before.turn()?,
        square,
        board: before.play(square).ok()?,
        best,
        worth,
        better,
    })
}
