//! A connection's way to the driver.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use tokio::sync::{mpsc, oneshot};
use tokio_util::bytes::Bytes;
use ttt_protocol::wire::{Code, Problem};

use super::outbox::Outbox;
use super::report::ReportSender;
use crate::manager::{ConnectionEvent, ConnectionId, HouseMove, TournamentCode};
use crate::peer_address::PeerAddress;

/// What is sent to the driver.
pub(super) enum Request {
    Event {
        connection: ConnectionId,
        event: ConnectionEvent,
        /// It comes with the connection's first event.
        outbox: Option<Outbox>,
        /// It comes with an event that is answered later.
        read_pause: Option<ReadPause>,
    },
    Report(TournamentCode, ReportSender),
    HouseMove(HouseMove),
}

/// While this exists, the connection that sent a query reads no further. That keeps its replies in
/// order, and one asker from crowding out the others.
pub(super) type ReadPause = oneshot::Sender<()>;

/// The channel is bounded and fair: a flooding connection waits its turn like any other.
pub struct Handle(pub(super) mpsc::Sender<Request>);

impl Handle {
    /// Announces a connection whose messages go to `outbox`.
    pub async fn open(&self, address: PeerAddress, at: Instant, outbox: &Outbox) -> ConnectionId {
        static LAST: AtomicU64 = AtomicU64::new(0);
        let connection = ConnectionId(LAST.fetch_add(1, Ordering::Relaxed));
        if let Ok(slot) = self.0.reserve().await {
            let event = ConnectionEvent::Opened { address, ago: at.elapsed() };
            slot.send(Request::Event {
                connection,
                event,
                outbox: Some(outbox.clone()),
                read_pause: None,
            });
        } else {
            outbox.close_with(shutting_down());
        }
        connection
    }

    /// Passes an event on, and returns when the connection may read its next line.
    pub async fn send(&self, connection: ConnectionId, event: ConnectionEvent) {
        // A driver that has gone has closed the outbox, and that ends the connection.
        let Ok(slot) = self.0.reserve().await else { return };
        if event.is_answered_later() {
            let (pause, pause_ended) = oneshot::channel();
            slot.send(Request::Event { connection, event, outbox: None, read_pause: Some(pause) });
            // The pause ends by being dropped, which shows here as an error.
            let _ = pause_ended.await;
        } else {
            slot.send(Request::Event { connection, event, outbox: None, read_pause: None });
        }
    }

    /// The whole of a tournament, as JSON.
    pub async fn report(&self, code: TournamentCode) -> Result<Bytes, Problem> {
        let (sender, report) = oneshot::channel();
        self.0.send(Request::Report(code, sender)).await.map_err(|_| shutting_down())?;
        report.await.unwrap_or_else(|_| Err(shutting_down()))
    }
}

pub(super) fn shutting_down() -> Problem {
    let why = "the server is stopping; connect again when it is back, and resume your games";
    Problem::new(Code::ShuttingDown, why)
}
