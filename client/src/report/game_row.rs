//! A local game as JSON.

use serde::Serialize;
use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyMoves, Ending};
use ttt_protocol::wire::{Reason, Variant};

/// Its fields are promised.
#[derive(Serialize)]
pub struct GameRow<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<Variant>,
    x: &'a str,
    o: &'a str,
    moves: AnyMoves,
    winner: Option<Mark>,
    reason: Reason,
}

impl<'a> GameRow<'a> {
    pub fn new(x: &'a str, o: &'a str, moves: AnyMoves, Ending { winner, reason }: Ending) -> Self {
        Self { variant: moves.variant().unless_classic(), x, o, moves, winner, reason }
    }
}
