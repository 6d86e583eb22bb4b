//! Puts the port, the database and the driver together, and runs them.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use tokio::net::TcpListener;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::driver::{self, Driver, Engine};
use crate::manager::Times;
use crate::metrics::Metrics;
use crate::net::{self, Listener, Shared};
use crate::options::Options;
use crate::store::{Reader, Store};

/// How long a stopping server waits for clients to read that it stops.
const SHUTDOWN_TIME: Duration = Duration::from_millis(500);

/// A server that has its port and its database.
pub struct Server {
    /// Where it listens.
    pub address: SocketAddr,
    /// Whether it speaks TLS.
    pub is_secure: bool,
    database: PathBuf,
    socket: TcpListener,
    listener: Listener,
    driver: Driver,
    stop: CancellationToken,
}

impl Server {
    /// Binds, and then opens the database. It must be called inside a runtime.
    pub fn open(options: &Options) -> anyhow::Result<Self> {
        let socket = net::bind(&options.listen).map_err(|error| {
            let address = &options.listen;
            anyhow!("cannot listen on {address}: {error}; choose an ADDRESS:PORT with --listen")
        })?;
        let keys = options.tls_cert.as_ref().zip(options.tls_key.as_ref());
        let tls = keys.map(|(cert, key)| net::acceptor(cert, key)).transpose()?;

        let database = options.database()?;
        let times = options.times();
        let (engine, reader) = open_engine(&database, times).map_err(|error| {
            let path = database.display();
            anyhow!("cannot use the database {path}: {error}; choose another file with --db")
        })?;

        let metrics = Arc::new(Metrics::default());
        let (driver, handle) = Driver::new(engine, reader, metrics.clone())?;
        let is_secure = tls.is_some();
        let stop = CancellationToken::new();
        let shared =
            Shared { driver: handle, metrics, tls, hello_time: times.hello, stop: stop.clone() };
        let listener = Listener::new(shared, options.max_connections);
        let address = socket.local_addr()?;
        Ok(Self { address, is_secure, database, socket, listener, driver, stop })
    }

    /// Serves until `shutdown`, or until something cannot be stored.
    pub async fn run(mut self, shutdown: impl Future<Output = ()>) -> anyhow::Result<()> {
        let database = self.database.display();
        tracing::info!(%database, "started");
        let mut driving = tokio::spawn(self.driver.run(self.stop.clone()));
        let ended_early = tokio::select! {
            result = &mut driving => Some(result),
            () = shutdown => None,
            never = self.listener.serve(self.socket) => never,
        };
        self.stop.cancel();
        let result = match ended_early {
            Some(result) => result,
            None => driving.await,
        };
        let _too_slow = timeout(SHUTDOWN_TIME, self.listener.all_closed()).await;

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

fn open_engine(database: &Path, times: Times) -> anyhow::Result<(Engine, Option<Reader>)> {
    let (store, reader) = Store::open(database)?;
    let engine = Engine::new(store, times, rand::make_rng(), driver::now())?;
    Ok((engine, reader))
}
