//! From a message to a line, with the fields that spare a bot the rules.

use serde::{Serialize, Serializer};

use super::message::{GameOver, GameSummary, Invitation, Message, Position, Start};
use crate::rules::Variant;
use crate::rules::ultimate::{Board, Square};

/// A message from the server about a game of Ultimate.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "UltimateMessage"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Line<'a> {
    /// A game begins, or has been resumed.
    Start(WithBoards<&'a Start>),
    /// A move is due.
    Invitation {
        #[serde(flatten)]
        invitation: WithBoards<&'a Invitation>,
        /// The squares that can be played, in reading order.
        legal: Vec<Square>,
    },
    /// A game has ended.
    GameOver(WithBoards<&'a GameOver>),
    /// Where a watched game stands.
    Position(WithBoards<&'a Position>),
    /// Answers games.
    Games {
        variant: Variant,
        /// Highest number first.
        games: Vec<Row<'a>>,
        /// The query's, if it had one.
        #[serde(skip_serializing_if = "Option::is_none")]
        request_id: Option<u64>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct WithBoards<T> {
    variant: Variant,
    #[serde(flatten)]
    payload: T,
    /// The small boards, top row first: 0 open, 1 X, 2 O, 3 drawn.
    boards: [[u8; 3]; 3],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct Row<'a> {
    variant: Variant,
    #[serde(flatten)]
    game: &'a GameSummary,
}

fn with_boards<T>(payload: T, board: Board) -> WithBoards<T> {
    WithBoards { variant: Variant::Ultimate, payload, boards: board.boards() }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let line = match self {
            Self::Start(start) => Line::Start(with_boards(start, start.board)),
            Self::Invitation(invitation) => Line::Invitation {
                invitation: with_boards(invitation, invitation.board),
                legal: invitation.board.legal().collect(),
            },
            Self::GameOver(over) => Line::GameOver(with_boards(over, over.board)),
            Self::Position(position) => Line::Position(with_boards(position, position.board)),
            Self::Games { games, request_id } => {
                let variant = Variant::Ultimate;
                let games = games.iter().map(|game| Row { variant, game }).collect();
                Line::Games { variant, games, request_id: *request_id }
            }
            Self::Other(message) => return message.serialize(serializer),
        };
        line.serialize(serializer)
    }
}
