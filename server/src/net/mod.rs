//! The port: who gets in, and in which framing they speak.

mod connection;
mod http;
mod lines;
mod listener;
mod tls;
mod websocket;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout_at;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use ttt_protocol::wire::Problem;

pub use self::listener::{Door, bind};
pub use self::tls::acceptor;
use crate::driver::Handle;
use crate::metrics::Metrics;

/// What all connections share.
pub struct Shared {
    pub driver: Handle,
    pub metrics: Arc<Metrics>,
    pub tls: Option<TlsAcceptor>,
    pub hello_time: Duration,
    pub stop: CancellationToken,
}

/// An accepted connection. It counts against the limit until this is dropped.
struct Visit {
    shared: Arc<Shared>,
    address: IpAddr,
    began: Instant,
    /// Why it is only told to go away.
    refusal: Option<Box<Problem>>,
    _place: OwnedSemaphorePermit,
}

/// How a client has begun.
struct Opening {
    bytes: Vec<u8>,
    is_http: bool,
}

impl Visit {
    async fn run(mut self, mut socket: TcpStream) {
        // TLS and HTTP are boxed, or every plain connection would pay for their size.
        if let Some(acceptor) = self.shared.tls.clone() {
            match Box::pin(self.in_time(tls::is_handshake(&socket))).await {
                Some(true) => return Box::pin(self.run_tls(socket, acceptor)).await,
                Some(false) => self.refusal = Some(tls::required().into()),
                None => return,
            }
        }
        let opening = Box::pin(self.opening(&mut socket)).await;
        if opening.is_http {
            return Box::pin(http::serve(self, socket, opening.bytes)).await;
        }
        let (reader, writer) = socket.split();
        connection::serve(&self, self.began, &mut lines::reader(reader, opening.bytes), writer)
            .await;
    }

    async fn run_tls(self, socket: TcpStream, acceptor: TlsAcceptor) {
        let mut stream = match self.in_time(acceptor.accept(socket)).await {
            Some(Ok(stream)) => stream,
            Some(Err(error)) => return tracing::debug!(%error, "a TLS handshake failed"),
            None => return,
        };
        let opening = self.opening(&mut stream).await;
        if opening.is_http {
            return Box::pin(http::serve(self, stream, opening.bytes)).await;
        }
        let (reader, writer) = tokio::io::split(stream);
        connection::serve(&self, self.began, &mut lines::reader(reader, opening.bytes), writer)
            .await;
    }

    /// Reads until it is plain whether this is HTTP. Whatever is not, silence too, is the wire's.
    async fn opening(&self, stream: &mut (impl AsyncRead + AsyncWrite + Unpin)) -> Opening {
        let mut bytes = Vec::with_capacity(256);
        loop {
            if let Some(is_http) = http::recognise(&bytes) {
                return Opening { bytes, is_http };
            }
            if !matches!(self.in_time(stream.read_buf(&mut bytes)).await, Some(Ok(1..))) {
                return Opening { bytes, is_http: false };
            }
        }
    }

    /// The result of `work`, unless the time to greet runs out or the server stops.
    async fn in_time<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let deadline = self.began + self.patience();
        timeout_at(deadline.into(), self.shared.stop.run_until_cancelled(work)).await.ok()?
    }

    fn patience(&self) -> Duration {
        let longest = if self.refusal.is_some() { Duration::from_secs(1) } else { Duration::MAX };
        self.shared.hello_time.min(longest)
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.shared.metrics.connections.dec();
    }
}
