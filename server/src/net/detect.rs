//! Finds out from its first bytes what a new connection speaks, and hands it on.
//!
//! The futures for TLS and HTTP are boxed, or every plain connection would pay for their size.

use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::net::TcpStream;

use super::incoming::Incoming;
use super::lines::LineReader;
use super::{connection, http, tls};

/// What a client has sent so far.
struct FirstBytes {
    bytes: Vec<u8>,
    is_http: bool,
}

pub(super) async fn serve(mut incoming: Incoming, mut socket: TcpStream) {
    if let Some(acceptor) = incoming.shared.tls.clone() {
        match Box::pin(incoming.within_hello_time(tls::is_handshake(&socket))).await {
            Some(true) => return Box::pin(serve_tls(incoming, socket, acceptor)).await,
            Some(false) => incoming.refusal = Some(Box::new(tls::required())),
            None => return,
        }
    }
    let first = Box::pin(read_first_bytes(&incoming, &mut socket)).await;
    if first.is_http {
        Box::pin(http::serve(incoming, socket, first.bytes)).await;
    } else {
        let (reader, writer) = socket.split();
        let mut reader = LineReader::new(reader, first.bytes);
        connection::serve(&incoming, incoming.at, &mut reader, writer).await;
    }
}

async fn serve_tls(incoming: Incoming, socket: TcpStream, acceptor: tls::Acceptor) {
    let mut stream = match incoming.within_hello_time(acceptor.accept(socket)).await {
        Some(Ok(stream)) => stream,
        Some(Err(error)) => {
            tracing::debug!(%error, "a TLS handshake failed");
            return;
        }
        None => return,
    };
    let first = read_first_bytes(&incoming, &mut stream).await;
    if first.is_http {
        Box::pin(http::serve(incoming, stream, first.bytes)).await;
    } else {
        // Unlike a plain socket, a TLS stream can be split only behind a lock.
        let (reader, writer) = tokio::io::split(stream);
        let mut reader = LineReader::new(reader, first.bytes);
        connection::serve(&incoming, incoming.at, &mut reader, writer).await;
    }
}

/// Reads until it is plain whether this is HTTP. Whatever is not, silence too, is taken for lines.
async fn read_first_bytes(
    incoming: &Incoming,
    stream: &mut (impl AsyncRead + Unpin),
) -> FirstBytes {
    let mut bytes = Vec::with_capacity(256);
    loop {
        if let Some(is_http) = http::recognise(&bytes) {
            return FirstBytes { bytes, is_http };
        }
        let read = incoming.within_hello_time(stream.read_buf(&mut bytes)).await;
        if !matches!(read, Some(Ok(1..))) {
            return FirstBytes { bytes, is_http: false };
        }
    }
}
