//! A connection that has come in, whatever it turns out to speak, and whether or not it is served.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout_at;
use tokio_util::sync::CancellationToken;
use ttt_protocol::wire::Problem;

use super::address_permits::AddressPermit;
use super::tls::Acceptor;
use crate::driver::{Backlog, Handle};
use crate::metrics::Metrics;
use crate::peer_address::PeerAddress;
use crate::store::Location;

/// How long a connection that will be refused has to show in which framing it must be told so.
const REFUSED_HELLO_TIME: Duration = Duration::from_secs(1);

/// What all connections share.
pub struct Shared {
    pub driver: Handle,
    pub metrics: Arc<Metrics>,
    pub backlog: Backlog,
    pub database: Option<Location>,
    /// Where the server listens.
    pub address: SocketAddr,
    pub tls: Option<Acceptor>,
    pub hello_time: Duration,
    pub stop: CancellationToken,
}

/// It counts against the limit on connections until it is dropped.
pub(super) struct Incoming {
    pub shared: Arc<Shared>,
    pub address: PeerAddress,
    pub at: Instant,
    /// Why it is only told to go away. Boxed, since nearly every connection has none.
    pub refusal: Option<Box<Problem>>,
    _permits: Permits,
}

/// A connection's share of the limits.
pub(super) struct Permits {
    pub _of_server: OwnedSemaphorePermit,
    pub _of_address: Option<Box<AddressPermit>>,
}

impl Incoming {
    pub fn new(
        shared: Arc<Shared>,
        address: PeerAddress,
        permits: Permits,
        refusal: Option<Problem>,
    ) -> Self {
        shared.metrics.connections.inc();
        Self {
            shared,
            address,
            at: Instant::now(),
            refusal: refusal.map(Box::new),
            _permits: permits,
        }
    }

    /// How long it has to greet.
    pub fn hello_time(&self) -> Duration {
        if self.refusal.is_some() {
            self.shared.hello_time.min(REFUSED_HELLO_TIME)
        } else {
            self.shared.hello_time
        }
    }

    /// The result of `work`, unless the time to greet runs out or the server stops.
    pub async fn within_hello_time<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let deadline = self.at + self.hello_time();
        let unless_stopped = self.shared.stop.run_until_cancelled(work);
        timeout_at(deadline.into(), unless_stopped).await.unwrap_or(None)
    }
}

impl Drop for Incoming {
    fn drop(&mut self) {
        self.shared.metrics.connections.dec();
    }
}
