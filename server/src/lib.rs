//! `ttt-server`. `docs/architecture.md` is the map.
//!
//! This is a library only so that tests can start a server. It promises nothing.

#![doc(hidden)]

mod driver;
mod limits;
mod manager;
mod metrics;
mod net;
mod options;
#[cfg(test)]
mod simulation;
mod store;
mod web;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use tokio::net::TcpListener;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::driver::{Driver, Engine};
use crate::metrics::Metrics;
use crate::net::{Door, Shared};
pub use crate::options::Options;
use crate::store::Store;

/// How long a stopping server waits for clients to read its last words.
const LAST_WORDS_TIME: Duration = Duration::from_millis(500);

/// A server that has its port and its database.
pub struct Server {
    /// Where it listens.
    pub address: SocketAddr,
    /// Whether it speaks TLS.
    pub is_secure: bool,
    database: PathBuf,
    listener: TcpListener,
    door: Door,
    driver: Driver,
    stop: CancellationToken,
}

impl Server {
    /// Binds, and then opens the database. It must be called inside a runtime.
    pub fn open(options: &Options) -> anyhow::Result<Self> {
        let listener = net::bind(&options.listen).map_err(|error| {
            let address = &options.listen;
            anyhow!("cannot listen on {address}: {error}; choose an ADDRESS:PORT with --listen")
        })?;
        let keys = options.tls_cert.as_ref().zip(options.tls_key.as_ref());
        let tls = keys.map(|(cert, key)| net::acceptor(cert, key)).transpose()?;

        let database = options.database()?;
        let times = options.times();
        let opened = Store::open(&database).and_then(|(store, reader)| {
            Ok((Engine::new(store, times, rand::make_rng(), driver::now())?, reader))
        });
        let (engine, reader) = opened.map_err(|error| {
            let path = database.display();
            anyhow!("cannot use the database {path}: {error}; choose another file with --db")
        })?;

        let metrics = Arc::new(Metrics::default());
        let (driver, handle) = Driver::new(engine, reader, metrics.clone())?;
        let (is_secure, stop) = (tls.is_some(), CancellationToken::new());
        let shared =
            Shared { driver: handle, metrics, tls, hello_time: times.hello, stop: stop.clone() };
        let door = Door::new(shared, options.max_connections);
        let address = listener.local_addr()?;
        Ok(Self { address, is_secure, database, listener, door, driver, stop })
    }

    /// Serves until `shutdown`, or until something cannot be stored.
    pub async fn run(mut self, shutdown: impl Future<Output = ()>) -> anyhow::Result<()> {
        let database = self.database.display();
        tracing::info!(%database, "started");
        let mut driving = tokio::spawn(self.driver.run(self.stop.clone()));
        let failure = tokio::select! {
            failure = &mut driving => Some(failure),
            () = shutdown => None,
            never = self.door.serve(self.listener) => never,
        };
        self.stop.cancel();
        let result = if let Some(failure) = failure { failure } else { driving.await };
        let _too_slow = timeout(LAST_WORDS_TIME, self.door.emptied()).await;

        result.context("the game manager failed")?.map_err(|error| {
            anyhow!(
                "stopped, because the database {database} failed: {error}. All that was announced \
                 is stored; make room or mend the disk, and start again"
            )
        })?;
        tracing::info!("stopped");
        Ok(())
    }
}
