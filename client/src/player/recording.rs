//! A player for tests, which takes the first legal square and tells what it has heard.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use ttt_protocol::wire::{GameId, Kind};

use super::answer::Answer;
use super::handle::{LoadInfo, Player};
use super::runner::{GameEnd, Question, Runner};
use crate::wording;

struct Recording(Sender<String>);

pub fn player() -> (Player, Receiver<String>) {
    let (sender, heard) = mpsc::channel();
    (Player::spawn("recording".into(), Kind::Bot, LoadInfo::default(), Recording(sender)), heard)
}

impl Runner for Recording {
    async fn answer(&mut self, question: Question) -> Answer {
        self.0.send(format!("turn {}", question.game.unwrap())).unwrap();
        Answer::new(Ok(question.turn.board.legal()[0]), Duration::ZERO)
    }

    fn game_began(&mut self, game: GameId) {
        self.0.send(format!("begin {game}")).unwrap();
    }

    async fn game_ended(&mut self, game: GameId, end: Option<GameEnd>) {
        let GameEnd { moves, ending, .. } = end.unwrap();
        self.0.send(format!("end {game}: {}, {moves}", wording::ending(ending))).unwrap();
    }
}
