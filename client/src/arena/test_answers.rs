//! Answers to every position, made up for tests.

use std::time::Duration;

use ttt_protocol::strategy::Level;
use ttt_protocol::{Board, Mark, Square};

use super::answered::AnsweredPosition;
use super::positions::POSITIONS;
use crate::player::{Answer, Fault, Spelling};

/// Every position, as answered by `choose`.
pub fn answers(choose: impl Fn(Board, Mark) -> Result<Square, Fault>) -> Vec<AnsweredPosition> {
    let ask = |&board: &Board| {
        let me = board.turn().unwrap();
        let answer = Answer {
            choice: choose(board, me).map(Into::into),
            spelling: Spelling::List,
            took: Duration::ZERO,
            output: String::new(),
        };
        AnsweredPosition { board, me, answer }
    };
    POSITIONS.iter().map(ask).collect()
}

pub fn best(board: Board) -> Square {
    Level::Perfect.candidates(board).next().unwrap()
}
