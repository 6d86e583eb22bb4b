//! HTTP on the game's port: the page, its WebSocket, tournaments, and the operator's routes.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use axum::extract::{Path, Request};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde_json::json;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};
use ttt_protocol::wire::Code;

use super::incoming::Incoming;
use super::network_address::network_address;
use super::websocket;
use crate::manager::{TournamentCode, unknown_tournament};
use crate::store::Location;
use crate::{limits, web};

static ROUTES: LazyLock<Router> = LazyLock::new(|| {
    web::routes()
        .route("/ws", get(websocket::upgrade))
        .route("/healthz", get(health))
        .route("/api/listener", get(listener))
        .route("/api/tournaments/{code}", get(tournament))
        .route("/metrics", get(metrics))
        .layer(middleware::from_fn(send_refusal))
});

/// Whether a connection that begins with `bytes` speaks HTTP; `None` if it is too early to say.
pub(super) fn recognise(bytes: &[u8]) -> Option<bool> {
    const METHODS: [&[u8]; 7] =
        [b"GET ", b"HEAD ", b"POST ", b"PUT ", b"DELETE ", b"OPTIONS ", b"PATCH "];
    if METHODS.iter().any(|method| bytes.starts_with(method)) {
        return Some(true);
    }
    let may_become_one = METHODS.iter().any(|method| method.starts_with(bytes));
    if may_become_one { None } else { Some(false) }
}

pub(super) async fn serve<S>(incoming: Incoming, stream: S, first_bytes: Vec<u8>)
where
    S: AsyncRead + AsyncWrite + Send + 'static,
{
    // The bytes that have been read already are put back in front.
    let (reader, writer) = tokio::io::split(stream);
    let rewound = tokio::io::join(Cursor::new(first_bytes).chain(reader), writer);
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(incoming.hello_time())
        .max_buf_size(limits::HTTP_HEAD_BYTES)
        .half_close(true)
        .keep_alive(incoming.refusal.is_none());

    let stop = incoming.shared.stop.clone();
    let incoming = Arc::new(incoming);
    let routes = TowerToHyperService::new(ROUTES.clone());
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(incoming.clone());
        routes.call(request)
    });
    let serving = builder.serve_connection(TokioIo::new(rewound), service).with_upgrades();
    if let Some(Err(error)) = stop.run_until_cancelled(serving).await {
        tracing::debug!(%error, "an HTTP connection failed");
    }
}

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
    let headers = |media_type| {
        [
            (header::CONTENT_TYPE, media_type),
            (header::CACHE_CONTROL, "no-store"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ]
    };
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
