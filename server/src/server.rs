//! Puts the port, the database and the driver together, and runs them.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::driver::{self, Backlog, Driver, Engine};
use crate::limits;
use crate::metrics::Metrics;
use crate::net::{self, Acceptor, Listener, Shared};
use crate::options::Options;
use crate::store::{Failure, Location, Store};

/// How long a stopping server waits for clients to read that it stops.
const SHUTDOWN_TIME: Duration = Duration::from_millis(500);

/// How often the database's file is looked for, and how often its loss is logged.
const LOOK_FOR_DATABASE: Duration = Duration::from_secs(2);
const REPEAT_ERROR: Duration = Duration::from_mins(1);

/// A server that has its port and its database.
pub struct Server {
    /// Where it listens.
    pub address: SocketAddr,
    /// Whether it speaks TLS.
    pub is_secure: bool,
    database: PathBuf,
    location: Option<Location>,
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
        let address = socket.local_addr()?;
        let stop = CancellationToken::new();
        let keys = options.tls_cert.as_ref().zip(options.tls_key.as_ref());
        let tls = keys.map(|(cert, key)| Acceptor::start(cert, key, stop.clone())).transpose()?;
        let is_secure = tls.is_some();

        let database = options.database_to_serve()?;
        let settings = options.settings();
        let metrics = Arc::new(Metrics::new());
        let open = || -> Result<_, Failure> {
            let store = Store::open(&database)?;
            let location = store.location().cloned();
            let engine = Engine::new(store, settings, rand::make_rng(), driver::now())?;
            Ok((Driver::new(engine, metrics.clone())?, location))
        };
        let ((driver, handle), location) =
            open().with_context(|| format!("cannot use the database {}", database.display()))?;

        let shared = Shared {
            driver: handle,
            metrics,
            backlog: Backlog::new(limits::UNREAD_BYTES_IN_ALL),
            database: location.clone(),
            address,
            tls,
            hello_time: settings.times.hello,
            stop: stop.clone(),
        };
        let listener =
            Listener::new(shared, options.max_connections, options.max_connections_per_address);
        Ok(Self { address, is_secure, database, location, socket, listener, driver, stop })
    }

    /// The address for other computers on the network, if it listens on all and there is one.
    pub fn network_address(&self) -> Option<SocketAddr> {
        net::network_address(self.address.ip()).map(|ip| SocketAddr::new(ip, self.address.port()))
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
            never = log_loss(self.location) => never,
        };
        self.stop.cancel();
        let result = match ended_early {
            Some(result) => result,
            None => driving.await,
        };
        let _too_slow = timeout(SHUTDOWN_TIME, self.listener.all_closed()).await;

        result.context("the game manager failed")?.map_err(|error| {
            anyhow!(
                "stopped, because the database {database} failed: {error}. Then start again: all \
                 that was announced is stored"
            )
        })?;
        tracing::info!("stopped");
        Ok(())
    }
}

/// Logs an error for as long as the database is not where the next start will look for it.
async fn log_loss(database: Option<Location>) -> ! {
    loop {
        sleep(LOOK_FOR_DATABASE).await;
        if let Some(lost) = database.as_ref().filter(|file| file.is_lost()) {
            tracing::error!(
                "the database {} has been deleted or replaced, so the next start will lack its \
                 games; stop the server with SIGTERM or Ctrl-C, and it saves them as {}",
                lost.path().display(),
                lost.rescue_path().display(),
            );
            sleep(REPEAT_ERROR).await;
        }
    }
}
