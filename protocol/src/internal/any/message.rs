//! A server's message about a game of either variant. It is converted here, and nowhere else.

use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;

use super::board::AnyBoard;
use super::moves::AnyMoves;
use crate::internal::turn::Turn;
use crate::rules::Variant;
use crate::ultimate::{self, Message};
use crate::wire::{BadMessage, GameId, Invitation, ServerMessage, payloads};

/// The start of a game of either variant.
pub type AnyStart = payloads::Start<AnyBoard, AnyMoves>;
/// Where a watched game of either variant stands.
pub type AnyPosition = payloads::Position<AnyBoard, AnyMoves>;
/// The result of a game of either variant.
pub type AnyGameOver = payloads::GameOver<AnyBoard, AnyMoves>;
/// A game of either variant in a list.
pub type AnyGameSummary = payloads::GameSummary<AnyMoves>;

/// A message from a server, as the two programs see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "Message")]
#[expect(missing_docs, reason = "the wire's messages document these")]
pub enum AnyMessage {
    Start(AnyStart),
    Invitation {
        game: GameId,
        turn: Turn,
    },
    Position(AnyPosition),
    GameOver(AnyGameOver),
    Games {
        variant: Variant,
        games: Vec<AnyGameSummary>,
        request_id: Option<u64>,
    },
    /// A message that holds no board.
    Other(ServerMessage),
}

impl FromStr for AnyMessage {
    type Err = BadMessage;

    fn from_str(line: &str) -> Result<Self, BadMessage> {
        line.parse::<Message>().map(Self::from)
    }
}

impl From<ServerMessage> for AnyMessage {
    fn from(message: ServerMessage) -> Self {
        match message {
            ServerMessage::Start(start) => {
                let (board, moves) = (start.board, start.moves);
                Self::Start(start.with(board.into(), moves.map(Into::into)))
            }
            ServerMessage::Invitation(Invitation { game, board, time_ms, .. }) => {
                Self::invitation(game, board.into(), time_ms)
            }
            ServerMessage::Position(position) => Self::position(position),
            ServerMessage::GameOver(over) => Self::game_over(over),
            ServerMessage::Games { games, request_id } => {
                Self::games(Variant::Classic, games, request_id)
            }
            other => Self::Other(other),
        }
    }
}

impl From<Message> for AnyMessage {
    fn from(message: Message) -> Self {
        match message {
            Message::Start(start) => {
                let moves = AnyMoves::from(start.moves.unwrap_or(ultimate::Moves::NONE));
                Self::Start(start.with(moves.board(), Some(moves)))
            }
            Message::Invitation(ultimate::Invitation { game, moves, time_ms, .. }) => {
                Self::invitation(game, AnyBoard::Ultimate(moves), time_ms)
            }
            Message::Position(position) => Self::position(position),
            Message::GameOver(over) => Self::game_over(over),
            Message::Games { games, request_id } => {
                Self::games(Variant::Ultimate, games, request_id)
            }
            Message::Other(other) => other.into(),
        }
    }
}

impl AnyMessage {
    /// An invitation to a finished board, which only a faulty server sends, is passed over.
    fn invitation(game: GameId, board: AnyBoard, time_ms: u64) -> Self {
        let turn = Turn::new(board, Some(Duration::from_millis(time_ms)));
        turn.map_or(Self::Other(ServerMessage::Unknown), |turn| Self::Invitation { game, turn })
    }

    fn position<B>(position: payloads::Position<B, impl Copy + Into<AnyMoves>>) -> Self {
        let moves: AnyMoves = position.moves.into();
        Self::Position(position.with(moves.board(), moves))
    }

    fn game_over<B>(over: payloads::GameOver<B, impl Copy + Into<AnyMoves>>) -> Self {
        let moves: AnyMoves = over.moves.into();
        Self::GameOver(over.with(moves.board(), moves))
    }

    fn games(
        variant: Variant,
        games: Vec<payloads::GameSummary<impl Copy + Into<AnyMoves>>>,
        request_id: Option<u64>,
    ) -> Self {
        let games = games.into_iter().map(|game| {
            let moves = game.moves.into();
            game.with(moves)
        });
        Self::Games { variant, games: games.collect(), request_id }
    }
}

impl From<AnyMessage> for Message {
    fn from(message: AnyMessage) -> Self {
        match message {
            AnyMessage::Start(start) => start_on_the_wire(start),
            AnyMessage::Invitation { game, turn } => invitation_on_the_wire(game, turn),
            AnyMessage::Position(position) => match position.moves {
                AnyMoves::Classic(moves) => {
                    Self::Other(ServerMessage::Position(position.with(moves.board(), moves)))
                }
                AnyMoves::Ultimate(moves) => Self::Position(position.with(moves.board(), moves)),
            },
            AnyMessage::GameOver(over) => match over.moves {
                AnyMoves::Classic(moves) => {
                    Self::Other(ServerMessage::GameOver(over.with(moves.board(), moves)))
                }
                AnyMoves::Ultimate(moves) => Self::GameOver(over.with(moves.board(), moves)),
            },
            AnyMessage::Games { variant, games, request_id } => {
                games_on_the_wire(variant, games, request_id)
            }
            AnyMessage::Other(other) => Self::Other(other),
        }
    }
}

fn start_on_the_wire(start: AnyStart) -> Message {
    match start.board {
        AnyBoard::Classic(board) => {
            let moves = start.moves.and_then(AnyMoves::classic);
            Message::Other(ServerMessage::Start(start.with(board, moves)))
        }
        AnyBoard::Ultimate(moves) => Message::Start(start.with(moves.board(), Some(moves))),
    }
}

fn invitation_on_the_wire(game: GameId, turn: Turn) -> Message {
    let time = turn.time.expect("an invitation has a clock");
    let invitation = match turn.board {
        AnyBoard::Classic(board) => {
            Invitation::new(game, board, time).map(ServerMessage::Invitation).map(Message::Other)
        }
        AnyBoard::Ultimate(moves) => {
            ultimate::Invitation::new(game, moves, time).map(Message::Invitation)
        }
    };
    invitation.expect("a move is due in a turn")
}

fn games_on_the_wire(
    variant: Variant,
    games: Vec<AnyGameSummary>,
    request_id: Option<u64>,
) -> Message {
    let mut classic = Vec::new();
    let mut ultimate = Vec::new();
    for game in games {
        match game.moves {
            AnyMoves::Classic(moves) => classic.push(game.with(moves)),
            AnyMoves::Ultimate(moves) => ultimate.push(game.with(moves)),
        }
    }
    match variant {
        Variant::Classic => Message::Other(ServerMessage::Games { games: classic, request_id }),
        Variant::Ultimate => Message::Games { games: ultimate, request_id },
    }
}
