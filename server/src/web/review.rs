//! What the rules and the solved game say of a list of moves.

use axum::Json;
use axum::extract::Query;
use serde::{Deserialize, Serialize};
use ttt_protocol::internal::{Step, review};
use ttt_protocol::{Moves, Square};

use super::bad_request::BadRequest;

#[derive(Deserialize)]
pub(super) struct ReviewQuery {
    /// Squares, with commas between them.
    moves: String,
}

#[derive(Serialize)]
pub(super) struct Review {
    steps: Vec<Step>,
    winning_squares: Vec<Square>,
}

pub(super) async fn serve(Query(query): Query<ReviewQuery>) -> Result<Json<Review>, BadRequest> {
    let mut moves = Moves::NONE;
    for text in query.moves.split_terminator(',') {
        let number = moves.len() + 1;
        moves = play(moves, text).map_err(|why| BadRequest(format!("move {number}: {why}")))?;
    }
    let winning_squares = moves.board().winning_squares().collect();
    Ok(Json(Review { steps: review(moves), winning_squares }))
}

fn play(moves: Moves, square: &str) -> anyhow::Result<Moves> {
    let square: Square = square.parse()?;
    Ok(moves.play(square)?)
}
