//! The routes that need the running server: the WebSocket, tournaments, and the operator's.

use std::sync::{Arc, LazyLock};

use axum::extract::{Path, Request};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use serde_json::json;
use ttt_protocol::wire::Code;

use super::incoming::Incoming;
use super::network_address::network_address;
use super::websocket;
use crate::manager::{TournamentCode, unknown_tournament};
use crate::store::Location;
use crate::web;

pub(super) static ROUTES: LazyLock<Router> = LazyLock::new(|| {
    web::routes()
        .route("/ws", get(websocket::upgrade))
        .route("/healthz", get(health))
        .route("/api/listener", get(listener))
        .route("/api/tournaments/{code}", get(tournament))
        .route("/metrics", get(metrics))
        .layer(middleware::from_fn(send_refusal))
        .layer(middleware::from_fn(web::add_security_headers))
});

async fn send_refusal(
    Extension(incoming): Extension<Arc<Incoming>>,
    request: Request,
    next: Next,
) -> Response {
    match &incoming.refusal {
        Some(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")).into_response(),
        None => next.run(request).await,
    }
}

async fn health(Extension(incoming): Extension<Arc<Incoming>>) -> impl IntoResponse {
    if incoming.shared.database.as_ref().is_some_and(Location::is_lost) {
        (
            StatusCode::SERVICE_UNAVAILABLE,
            "the database has been deleted or replaced; see the log\n",
        )
    } else {
        (StatusCode::OK, "ok\n")
    }
}

/// The page holds this against its own address, to learn whether a proxy stands in between. On the
/// server's own computer, it also learns which address to pass on to others.
async fn listener(Extension(incoming): Extension<Arc<Incoming>>) -> impl IntoResponse {
    let shared = &incoming.shared;
    let mut listener = json!({"port": shared.address.port(), "tls": shared.tls.is_some()});
    if incoming.address.is_loopback()
        && let Some(ip) = network_address(shared.address.ip())
    {
        listener["network_address"] = json!(ip);
    }
    Json(listener)
}

async fn tournament(
    Extension(incoming): Extension<Arc<Incoming>>,
    Path(typed): Path<String>,
) -> Response {
    let report = match TournamentCode::parse(&typed) {
        Some(code) => incoming.shared.driver.report(code).await,
        None => Err(unknown_tournament(&typed)),
    };
    let headers =
        |media_type| [(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, "no-store")];
    match report {
        Ok(json) => (headers("application/json"), json).into_response(),
        Err(problem) => {
            let status = match problem.code {
                Code::UnknownTournament => StatusCode::NOT_FOUND,
                Code::ShuttingDown => StatusCode::SERVICE_UNAVAILABLE,
                _ => StatusCode::INTERNAL_SERVER_ERROR,
            };
            (status, headers("text/plain; charset=utf-8"), format!("{problem}\n")).into_response()
        }
    }
}

async fn metrics(Extension(incoming): Extension<Arc<Incoming>>) -> impl IntoResponse {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, format)], incoming.shared.metrics.to_string())
}
