//! A connection's way to the driver.

use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use tokio::sync::{mpsc, oneshot};
use ttt_protocol::wire::{ClientMessage, Code, Problem};

use super::Outbox;
use crate::manager::{ConnId, Event};

/// While this exists, the connection that sent a query reads no further. That keeps its replies in
/// order, and one asker from crowding out the others.
pub(super) type Pause = oneshot::Sender<()>;

pub(super) struct Letter {
    pub conn: ConnId,
    pub event: Event,
    pub enclosure: Enclosure,
}

pub(super) enum Enclosure {
    Nothing,
    Outbox(Outbox),
    Pause(Pause),
}

/// The channel is bounded and fair: a flooding connection waits its turn like any other.
pub struct Handle(pub(super) mpsc::Sender<Letter>);

impl Handle {
    /// Announces a connection whose messages go to `outbox`.
    pub async fn open(&self, address: IpAddr, at: Instant, outbox: &Outbox) -> ConnId {
        static LAST: AtomicU64 = AtomicU64::new(0);
        let conn = ConnId(LAST.fetch_add(1, Ordering::Relaxed));
        if let Ok(slot) = self.0.reserve().await {
            let enclosure = Enclosure::Outbox(outbox.clone());
            slot.send(Letter { conn, event: Event::Opened { address, at }, enclosure });
        } else {
            outbox.close_with(shutting_down());
        }
        conn
    }

    /// Passes an event on, and returns when the connection may read its next line.
    pub async fn send(&self, conn: ConnId, event: Event) {
        // A driver that has gone has closed the outbox, and that ends the connection.
        let Ok(slot) = self.0.reserve().await else { return };
        if let Event::Message(ClientMessage::Games(_) | ClientMessage::Leaderboard(_)) = event {
            let (pause, ended) = oneshot::channel();
            slot.send(Letter { conn, event, enclosure: Enclosure::Pause(pause) });
            let _dropped = ended.await;
        } else {
            slot.send(Letter { conn, event, enclosure: Enclosure::Nothing });
        }
    }
}

pub(super) fn shutting_down() -> Problem {
    let why = "the server is stopping; connect again when it is back, and resume your games";
    Problem::new(Code::ShuttingDown, why)
}
