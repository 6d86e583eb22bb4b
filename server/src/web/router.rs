//! Which path leads where.

use axum::Router;
use axum::http::StatusCode;
use axum::routing::{get, post};

use super::{assets, qr, review};

pub fn routes() -> Router {
    assets::routes()
        .route("/assets/qr.svg", post(qr::serve))
        .route("/api/review", get(review::serve))
        .fallback((StatusCode::NOT_FOUND, "there is no such page; the game is at /\n"))
}
