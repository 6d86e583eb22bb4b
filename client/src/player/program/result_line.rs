//! Tells a program that learns how a game has ended.

use serde::Serialize;
use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyGameOver, AnyMessage, encode};
use ttt_protocol::wire::GameId;

use crate::player::runner::GameEnd;

#[derive(Serialize)]
struct ResultLine {
    #[serde(flatten)]
    game_over: AnyMessage,
    me: Mark,
}

/// The wire's `game_over`, with `me` added.
pub(super) fn result_line(game: GameId, end: GameEnd) -> Vec<u8> {
    let mut game_over = AnyGameOver::new(game, end.moves, end.ending);
    game_over.score = end.score.map(|score| [score.x, score.o]);
    let mut line = Vec::new();
    encode(&ResultLine { game_over: AnyMessage::GameOver(game_over), me: end.me }, &mut line);
    line
}
