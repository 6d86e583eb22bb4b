//! The person at this keyboard as a player.

use std::io;
use std::time::Instant;

use ttt_protocol::internal::{AnyBoard, AnySquare, Turn};
use ttt_protocol::wire::GameId;

use super::answer::{Answer, Fault};
use super::runner::{Question, Runner};
use crate::console;
use crate::console::prompt::{self, Intent};

#[derive(Default)]
pub(super) struct HumanRunner {
    /// The board at the person's latest turn, so that the opponent's move can be pointed out.
    seen: Option<AnyBoard>,
}

impl Runner for HumanRunner {
    async fn answer(&mut self, question: Question) -> Answer {
        let began = Instant::now();
        let board = question.turn.board;
        let seen = self.seen.unwrap_or(AnyBoard::empty(board.variant()));
        // A person who cannot be shown the board has left.
        let choice = choose(seen, question.turn).await.unwrap_or(Err(Fault::Quit));
        self.seen = Some(board);
        Answer::new(choice, began.elapsed())
    }

    fn game_began(&mut self, _: GameId) {
        self.seen = None;
    }
}

async fn choose(seen: AnyBoard, turn: Turn) -> io::Result<Result<AnySquare, Fault>> {
    let Turn { board, me, .. } = turn;
    prompt::show_turn(seen, turn)?;
    loop {
        prompt::ask_for_move(&format!("{me} to move"), board)?;
        let line = console::read_line().await;
        match prompt::interpret(line.as_deref(), board)? {
            Some(Intent::Play(square)) => return Ok(Ok(square)),
            Some(Intent::Resign) => return Ok(Err(Fault::Resigned)),
            Some(Intent::Quit) => return Ok(Err(Fault::Quit)),
            None => {}
        }
    }
}
