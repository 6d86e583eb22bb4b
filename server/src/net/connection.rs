//! Serves one connection to the game manager. TCP, TLS and WebSocket differ only in framing.

use std::io;
use std::pin::pin;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::{FusedFuture, poll_immediate};
use tokio::time::timeout;

use super::incoming::Incoming;
use crate::driver::{Backlog, Handle, Outbox};
use crate::limits;
use crate::manager::{ConnectionEvent, ConnectionId};

/// A peer that has been silent this long has nothing more on its way.
const SILENCE: Duration = Duration::from_secs(1);

/// The reading half of a framing.
pub(super) trait ReadEvents {
    /// The next message or bad line; `None` at the end.
    async fn next(&mut self) -> Option<ConnectionEvent>;

    /// Drops some input unread; `false` at the end.
    async fn discard(&mut self) -> bool;
}

/// The writing half of a framing.
pub(super) trait WriteLines {
    async fn write(&mut self, lines: &[u8]) -> io::Result<()>;

    async fn close(&mut self) -> io::Result<()>;
}

/// The time to say hello runs from `began`.
pub(super) async fn serve(
    incoming: &Incoming,
    began: Instant,
    reader: &mut impl ReadEvents,
    mut writer: impl WriteLines,
) {
    let driver = &incoming.shared.driver;
    let outbox = Outbox::default();
    let mut writing = pin!(write(&outbox, &mut writer, &incoming.shared.backlog).fuse());

    if let Some(refusal) = &incoming.refusal {
        outbox.close_with(refusal.as_ref().clone());
    } else {
        let connection = driver.open(incoming.address, began, &outbox).await;
        tokio::select! {
            biased;
            // After a failed write, what the peer has sent before it went still counts.
            Ok(()) = &mut writing => {}
            () = outbox.closed() => {}
            () = read(reader, connection, driver) => {}
        }
        driver.send(connection, ConnectionEvent::Closed).await;
    }
    Box::pin(finish_writing(writing, reader)).await;
}

async fn read(reader: &mut impl ReadEvents, connection: ConnectionId, driver: &Handle) {
    while let Some(event) = reader.next().await {
        let is_last = matches!(event, ConnectionEvent::TooLong);
        driver.send(connection, event).await;
        if is_last {
            break;
        }
    }
}

async fn write(outbox: &Outbox, writer: &mut impl WriteLines, backlog: &Backlog) -> io::Result<()> {
    while let Some(lines) = outbox.take().await {
        let mut writing = pin!(writer.write(lines.bytes()));
        let written = match poll_immediate(&mut writing).await {
            Some(written) => Some(written),
            None => Box::pin(outbox.finish_stalled(writing, lines.cost(), backlog)).await,
        };
        written.ok_or(io::ErrorKind::OutOfMemory)??;
    }
    writer.close().await
}

/// Writes what is owed. Closing with input unread would reset the connection, and the peer would
/// lose the last lines, so meanwhile this reads on.
async fn finish_writing(writing: impl FusedFuture, reader: &mut impl ReadEvents) {
    let owed = async {
        if !writing.is_terminated() {
            writing.await;
        }
    };
    let drained = async { while timeout(SILENCE, reader.discard()).await == Ok(true) {} };
    let _too_slow = timeout(limits::CLOSING_TIME, async { tokio::join!(owed, drained) }).await;
}
