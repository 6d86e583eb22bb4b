//! One game, and the process that follows it move by move.

use std::time::Duration;

use ttt_protocol::internal::{AnyBoard, AnySquare};
use ttt_protocol::wire::Variant;

use super::lines::{read_answer, time_out_hint, turn_lines};
use crate::player::answer::{Answer, Fault};
use crate::player::process::{Process, time_limit};
use crate::player::runner::Question;

/// Dropping it kills the process, which would not end with its input.
pub(super) struct FollowedGame {
    process: Process,
    /// The latest position that the process was asked, and what it answered.
    latest: Option<(AnyBoard, Answer)>,
}

impl FollowedGame {
    pub fn new(process: Process) -> Self {
        Self { process, latest: None }
    }

    pub async fn answer(&mut self, question: Question) -> Answer {
        let board = question.turn.board;
        // A server asks again after a lost connection, but the process has made its move.
        if let Some((asked, answer)) = &self.latest
            && *asked == board
        {
            return Answer { took: Duration::ZERO, output: String::new(), ..answer.clone() };
        }
        let opponents_move = match self.opponents_move(board) {
            Ok(square) => square,
            Err(fault) => return Answer::new(Err(fault), Duration::ZERO),
        };
        let request = turn_lines(opponents_move, board);
        let read = |line: &str| read_answer(line, board.variant());
        let limit = time_limit(question);
        let answer =
            self.process.timed_exchange(request.as_bytes(), limit, read, time_out_hint).await;
        self.latest = Some((board, answer.clone()));
        answer
    }

    /// The one move between what the process knows and `board`. The first turn may have none.
    fn opponents_move(&self, board: AnyBoard) -> Result<Option<AnySquare>, Fault> {
        if self.latest.is_none() && board.ply() == 0 {
            return Ok(None);
        }
        let found = self.known_board(board.variant()).and_then(|known| {
            known.legal().into_iter().find(|&square| known.play(square) == Ok(board))
        });
        let why =
            "a bot for CodinGame cannot take up a game that it has not followed from the start";
        found.map(Some).ok_or_else(|| Fault::Declined(why.into()))
    }

    /// The board as the process has it, unless its last answer was no legal move.
    fn known_board(&self, variant: Variant) -> Option<AnyBoard> {
        match &self.latest {
            Some((asked, answer)) => asked.play(*answer.choice.as_ref().ok()?).ok(),
            None => Some(AnyBoard::empty(variant)),
        }
    }
}
