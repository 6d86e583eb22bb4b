//! HTTP on the game's port.

use std::io::Cursor;
use std::sync::Arc;

use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};

use super::incoming::Incoming;
use super::routes::ROUTES;
use crate::limits;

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
