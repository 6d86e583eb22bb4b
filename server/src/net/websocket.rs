//! The framing of a browser: a message a WebSocket text frame.

use std::error::Error;
use std::future::pending;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use ttt_protocol::internal::MAX_CLIENT_LINE;

use super::connection::{self, ReadEvents, WriteLines};
use super::incoming::Incoming;
use crate::limits;
use crate::manager::ConnectionEvent;

struct FrameReader {
    frames: SplitStream<WebSocket>,
    /// It stopped in the middle of a frame or of a flood of pings, so the rest must not be read.
    is_stuck: bool,
    pings: u32,
    pings_since: Instant,
}

struct FrameWriter(SplitSink<WebSocket, Message>);

pub(super) async fn upgrade(
    Extension(incoming): Extension<Arc<Incoming>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_same_origin(&headers) {
        let why = "only this server's own page may connect; a proxy must pass Host on\n";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    upgrade
        .read_buffer_size(1024)
        .write_buffer_size(4096)
        // Pongs bypass the outbox. This still leaves room for the longest page of games.
        .max_write_buffer_size(limits::UNREAD_BYTES)
        .max_frame_size(MAX_CLIENT_LINE)
        .max_message_size(MAX_CLIENT_LINE)
        .on_upgrade(async move |socket| {
            let (sink, frames) = socket.split();
            // The HTTP connection may be old, and has had its own time limit.
            let began = Instant::now();
            let mut reader = FrameReader { frames, is_stuck: false, pings: 0, pings_since: began };
            connection::serve(&incoming, began, &mut reader, FrameWriter(sink)).await;
        })
}

/// Browsers let any page open a WebSocket to any host. Other programs send no `Origin`.
fn is_same_origin(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let Some(host) = headers.get(header::HOST) else { return false };
    match origin.to_str().unwrap_or_default().split_once("://") {
        Some((_scheme, origin_host)) => {
            origin_host.as_bytes().eq_ignore_ascii_case(host.as_bytes())
        }
        None => false,
    }
}

fn is_too_long(error: &axum::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(tungstenite::Error::Capacity(_)))
}

impl FrameReader {
    /// The next frame, or `None` at the end and after too many pings.
    async fn next_frame(&mut self) -> Option<Result<Message, axum::Error>> {
        let frame = self.frames.next().await?;
        if let Ok(Message::Ping(_)) = frame {
            if self.pings_since.elapsed() >= Duration::from_mins(1) {
                self.pings_since = Instant::now();
                self.pings = 0;
            }
            self.pings += 1;
            self.is_stuck = self.pings > limits::PINGS;
        }
        if self.is_stuck { None } else { Some(frame) }
    }
}

impl ReadEvents for FrameReader {
    async fn next(&mut self) -> Option<ConnectionEvent> {
        loop {
            match self.next_frame().await? {
                Ok(Message::Close(_)) => return None,
                Ok(Message::Ping(_) | Message::Pong(_)) => {}
                Ok(frame) => {
                    let line = frame.into_data();
                    if !line.trim_ascii().is_empty() {
                        return Some(ConnectionEvent::parse(&line));
                    }
                }
                Err(error) if is_too_long(&error) => {
                    self.is_stuck = true;
                    return Some(ConnectionEvent::TooLong);
                }
                Err(_) => return None,
            }
        }
    }

    async fn discard(&mut self) -> bool {
        if self.is_stuck {
            // Waiting keeps the socket open, so that the peer can read its error.
            return pending().await;
        }
        matches!(self.next_frame().await, Some(Ok(_)))
    }
}

impl WriteLines for FrameWriter {
    async fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        for line in String::from_utf8_lossy(lines).lines() {
            self.0.feed(Message::text(line)).await.map_err(io::Error::other)?;
        }
        self.0.flush().await.map_err(io::Error::other)
    }

    async fn close(&mut self) -> io::Result<()> {
        self.0.close().await.map_err(io::Error::other)
    }
}
