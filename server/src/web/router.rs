//! Which path leads where, and the headers that every reply carries.

use axum::Router;
use axum::http::{StatusCode, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::{assets, qr, review};

/// Only this server's files, nothing inline, and no string ever parsed as markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

pub fn routes() -> Router {
    assets::routes()
        .route("/assets/qr.svg", get(qr::serve))
        .route("/api/review", get(review::serve))
        .fallback((StatusCode::NOT_FOUND, "there is no such page; the game is at /\n"))
        .layer(map_response(add_security_headers))
}

async fn add_security_headers(response: Response) -> impl IntoResponse {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // A room's name is its key, and stands in the address.
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (headers, response)
}
