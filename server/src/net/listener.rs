//! Accepting connections, up to a limit.

use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::sleep;
use ttt_protocol::wire::{Code, Problem};

use super::address_permits::AddressPermits;
use super::detect;
use super::incoming::{Incoming, Permits, Shared};
use crate::peer_address::PeerAddress;
use crate::{limits, system};

/// Descriptors for the database, the runtime and the standard streams.
const OTHER_FILES: usize = 40;

/// Listens on one of the addresses that `address` resolves to.
pub fn bind(address: &str) -> io::Result<TcpListener> {
    let mut resolved: Vec<_> = address.to_socket_addrs()?.collect();
    // `localhost` should be where clients look by default.
    resolved.sort_by_key(SocketAddr::is_ipv6);
    let address = resolved.first().ok_or_else(|| io::Error::other("the name has no address"))?;

    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    system::prepare_to_listen(&socket, address.is_ipv6())?;
    socket.bind(*address)?;
    // After a restart, everybody comes back together.
    socket.listen(4096)
}

/// Admits connections, and outlives the listening socket to wait for their end.
pub struct Listener {
    shared: Arc<Shared>,
    capacity: u32,
    /// One for each connection that is served, and one for each that is being refused.
    permits: Arc<Semaphore>,
    refusal_permits: Arc<Semaphore>,
    address_permits: Option<AddressPermits>,
    /// Trouble with accepting is logged once a minute, so that it cannot fill a disk.
    quiet_until: Instant,
}

impl Listener {
    /// Admits up to `wanted` connections, or as many as the raised file limit allows.
    pub fn new(shared: Shared, wanted: u32, per_address: Option<u32>) -> Self {
        let reserve = (OTHER_FILES + limits::REFUSALS) as u64;
        let files = rlimit::increase_nofile_limit(u64::from(wanted) + reserve).unwrap_or(u64::MAX);
        // A very low limit leaves half to the connections.
        let allowed = files.saturating_sub(reserve).max(files / 2);
        let capacity = wanted.min(allowed.try_into().unwrap_or(u32::MAX));
        if capacity < wanted {
            tracing::info!("the limit on open files allows {capacity} connections");
        }
        Self {
            shared: Arc::new(shared),
            capacity,
            permits: Arc::new(Semaphore::new(capacity as usize)),
            refusal_permits: Arc::new(Semaphore::new(limits::REFUSALS)),
            address_permits: per_address.map(AddressPermits::new),
            quiet_until: Instant::now(),
        }
    }

    /// Accepts connections until it is dropped.
    pub async fn serve(&mut self, socket: TcpListener) -> ! {
        loop {
            match socket.accept().await {
                Ok((stream, peer)) => self.admit(stream, peer),
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    self.warn(format_args!("cannot accept a connection: {error}"));
                    // Most likely descriptors have run out, and some will soon be free.
                    sleep(Duration::from_millis(50)).await;
                }
            }
        }
    }

    /// Waits until every admitted connection has ended.
    pub async fn all_closed(&self) {
        drop(self.permits.acquire_many(self.capacity).await);
    }

    fn admit(&mut self, socket: TcpStream, peer: SocketAddr) {
        let Some(incoming) = self.accept_or_refuse(peer.ip().into()) else { return };
        if let Err(error) = configure(&socket) {
            tracing::debug!(%peer, %error, "a connection was lost at once");
            return;
        }
        tracing::debug!(%peer, "accepted a connection");
        tokio::spawn(detect::serve(incoming, socket));
    }

    /// `None` if there is no room even to tell the peer that there is none.
    fn accept_or_refuse(&mut self, address: PeerAddress) -> Option<Incoming> {
        let (why, flag) = match self.take_permits(address) {
            Ok(permits) => return Some(Incoming::new(self.shared.clone(), address, permits, None)),
            Err(refusal) => refusal,
        };
        self.warn(format_args!("{why}; see {flag}"));
        self.shared.metrics.refused_connections.inc();
        let of_server = self.refusal_permits.clone().try_acquire_owned().ok()?;
        let permits = Permits { _of_server: of_server, _of_address: None };
        let refusal = Problem::new(Code::Limit, format!("{why}; try again later"));
        Some(Incoming::new(self.shared.clone(), address, permits, Some(refusal)))
    }

    /// The error is the limit that was met, and its flag.
    fn take_permits(&self, address: PeerAddress) -> Result<Permits, (String, &'static str)> {
        let of_address = self.address_permits.as_ref().map(|permits| {
            permits.try_take(address).map(Box::new).ok_or_else(|| {
                let why = format!("one address has its limit of {} connections", permits.most_each);
                (why, "--max-connections-per-address")
            })
        });
        let of_server = self.permits.clone().try_acquire_owned().map_err(|_| {
            let why = format!("the server has its limit of {} connections", self.capacity);
            (why, "--max-connections")
        });
        Ok(Permits { _of_address: of_address.transpose()?, _of_server: of_server? })
    }

    fn warn(&mut self, what: std::fmt::Arguments<'_>) {
        let now = Instant::now();
        if now >= self.quiet_until {
            self.quiet_until = now + Duration::from_mins(1);
            tracing::warn!("{what}");
        }
    }
}

fn configure(socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    system::give_up_dead_peer(socket, limits::DEAD_PEER_TIME)
}
