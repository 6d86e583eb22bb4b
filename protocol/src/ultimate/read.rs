//! From a line to a message. Its boards follow from its moves, so only those are read.

use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::message::{GameSummary, Invitation, Message};
use crate::rules::Variant;
use crate::rules::ultimate::Moves;
use crate::wire::codec::decode;
use crate::wire::{BadMessage, GameId, payloads};

#[derive(Deserialize)]
struct Head {
    variant: Option<Variant>,
}

/// A line that names Ultimate as its variant.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Line {
    Start(payloads::Start<Option<IgnoredAny>, Moves>),
    Invitation {
        game: GameId,
        time_ms: u64,
        moves: Moves,
    },
    GameOver(payloads::GameOver<Option<IgnoredAny>, Moves>),
    Position(payloads::Position<Option<IgnoredAny>, Moves>),
    Games {
        games: Vec<GameSummary>,
        request_id: Option<u64>,
    },
    /// Such as a tournament, which has a variant but no board.
    #[serde(other)]
    Other,
}

impl FromStr for Message {
    type Err = BadMessage;

    fn from_str(line: &str) -> Result<Self, BadMessage> {
        let head = decode::<Head>(line.as_bytes());
        if !head.is_ok_and(|head| head.variant == Some(Variant::Ultimate)) {
            return line.parse().map(Self::Other);
        }
        Ok(match decode(line.as_bytes())? {
            Line::Start(start) => {
                let moves = start.moves.ok_or_else(|| BadMessage::new("the start has no moves"))?;
                Self::Start(start.with(moves.board(), Some(moves)))
            }
            Line::Invitation { game, time_ms, moves } => {
                let invitation = Invitation::new(game, moves, Duration::from_millis(time_ms));
                Self::Invitation(invitation.ok_or_else(|| BadMessage::new("no move is due"))?)
            }
            Line::GameOver(over) => Self::GameOver(over.with(over.moves.board(), over.moves)),
            Line::Position(position) => {
                let moves = position.moves;
                Self::Position(position.with(moves.board(), moves))
            }
            Line::Games { games, request_id } => Self::Games { games, request_id },
            Line::Other => Self::Other(line.parse()?),
        })
    }
}
