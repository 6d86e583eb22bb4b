//! What a server says to a client that plays Ultimate.

use std::time::Duration;

use serde::Serialize;

use crate::rules::Mark;
use crate::rules::ultimate::{Board, Moves, Square};
use crate::wire::values::milliseconds;
use crate::wire::{ClientMessage, GameId, Move, ServerMessage, payloads};

/// A message from the server to a client whose hello has named Ultimate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    /// A game begins, or has been resumed.
    Start(Start),
    /// A move is due.
    Invitation(Invitation),
    /// A game has ended.
    GameOver(GameOver),
    /// Where a watched game stands.
    Position(Position),
    /// Answers games.
    #[non_exhaustive]
    Games {
        /// Highest number first.
        games: Vec<GameSummary>,
        /// The query's, if it had one.
        request_id: Option<u64>,
    },
    /// A message without a large board, such as an error.
    Other(ServerMessage),
}

/// The start of a game. It always has its `moves`, and may gain fields.
pub type Start = payloads::Start<Board, Moves>;

/// The result of a game. It may gain fields.
pub type GameOver = payloads::GameOver<Board, Moves>;

/// Where a watched game stands. It may gain fields.
pub type Position = payloads::Position<Board, Moves>;

/// One game in a list. It may gain fields.
pub type GameSummary = payloads::GameSummary<Moves>;

/// A request for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Invitation {
    /// The game.
    pub game: GameId,
    /// The receiver's side, which is to move.
    pub me: Mark,
    /// How many marks are on the board.
    pub ply: u32,
    /// The milliseconds left for this move.
    pub time_ms: u64,
    /// The position.
    pub board: Board,
    /// The moves that led to it.
    pub moves: Moves,
}

impl Invitation {
    /// Invites the side to move after `moves`, unless the game is over. It serves to test a bot.
    pub fn new(game: GameId, moves: Moves, time: Duration) -> Option<Self> {
        let board = moves.board();
        let time_ms = milliseconds(time);
        Some(Self { game, me: board.turn()?, ply: board.ply(), time_ms, board, moves })
    }

    /// The message that plays `square` in answer.
    pub fn answer(&self, square: Square) -> ClientMessage {
        ClientMessage::Move(Move::new(self.game, square, self.ply))
    }
}
