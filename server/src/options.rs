//! The command line.

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use ttt_protocol::wire::DEFAULT_ADDRESS;

use crate::admin::Admin;
use crate::manager::{Settings, Times};
use crate::system;

/// The server of ttt, networked tic-tac-toe. One port serves terminals, bots and browsers.
#[derive(Debug, clap::Parser)]
#[command(
    name = "ttt-server",
    version,
    subcommand_negates_reqs = true,
    after_help = "\
Examples:
  ttt-server                          play on this machine
  ttt-server --listen 0.0.0.0:7878    let others on your network in
  ttt-server --db :memory:            keep nothing
  ttt-server backup copy.db           copy the database, also while it is in use

Logs go to stderr; RUST_LOG=debug shows each connection and each refused message."
)]
pub struct Options {
    /// Where to listen; port 0 takes any free one
    #[arg(long, env = "TTT_LISTEN", value_name = "ADDRESS:PORT", default_value = DEFAULT_ADDRESS)]
    pub(crate) listen: String,
    /// A bot's time for a move
    #[arg(long, env = "TTT_BOT_TIME", value_name = "TIME", default_value = "10s", value_parser = time)]
    bot_time: Duration,
    /// A person's time for a move
    #[arg(long, env = "TTT_HUMAN_TIME", value_name = "TIME", default_value = "5m", value_parser = time)]
    human_time: Duration,
    /// The database, or `:memory:` [default: ttt/ttt.db in your data folder]
    #[arg(long, env = "TTT_DB", value_name = "PATH", global = true)]
    db: Option<PathBuf>,
    /// How long a claimed name's seat is kept while it is away
    #[arg(long, env = "TTT_GRACE", value_name = "TIME", default_value = "30s", value_parser = time_or_zero)]
    grace: Duration,
    /// The most connections at once
    #[arg(long, env = "TTT_MAX_CONNECTIONS", value_name = "N", default_value_t = 50_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub(crate) max_connections: u32,
    /// The most connections at once from one address [default: no limit]
    #[arg(long, env = "TTT_MAX_CONNECTIONS_PER_ADDRESS", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) max_connections_per_address: Option<u32>,
    /// The most games that one address may start in a minute [default: no limit]
    #[arg(long, env = "TTT_MAX_GAMES_PER_MINUTE", value_name = "N")]
    max_games_per_minute: Option<NonZeroUsize>,
    /// How long a new connection has to greet
    #[arg(long, env = "TTT_HELLO_TIME", value_name = "TIME", default_value = "30s", value_parser = time)]
    hello_time: Duration,
    /// Speak only TLS, with this certificate chain (PEM)
    #[arg(long, env = "TTT_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    pub(crate) tls_cert: Option<PathBuf>,
    /// The certificate's private key (PEM)
    #[arg(long, env = "TTT_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    pub(crate) tls_key: Option<PathBuf>,
    /// What to do instead of serving.
    #[command(subcommand)]
    pub admin: Option<Admin>,
}

impl Options {
    /// The database's path. Nothing is created.
    pub fn database(&self) -> anyhow::Result<PathBuf> {
        if let Some(path) = &self.db {
            return Ok(path.clone());
        }
        let folder = system::data_folder().context("name a database file with --db")?;
        Ok(folder.join("ttt").join("ttt.db"))
    }

    /// Only the default folder is created: a mistyped `--db` should not start an empty server.
    pub(crate) fn database_to_serve(&self) -> anyhow::Result<PathBuf> {
        let path = self.database()?;
        if let Some(folder) = path.parent().filter(|_| self.db.is_none()) {
            fs::create_dir_all(folder).with_context(|| {
                format!("cannot create {}; name a database file with --db", folder.display())
            })?;
        }
        Ok(path)
    }

    pub(crate) fn settings(&self) -> Settings {
        let times = Times {
            bot_move: self.bot_time,
            human_move: self.human_time,
            grace: self.grace,
            hello: self.hello_time,
        };
        Settings { times, games_per_minute: self.max_games_per_minute.map(NonZeroUsize::get) }
    }
}

fn time(text: &str) -> anyhow::Result<Duration> {
    let time = time_or_zero(text)?;
    ensure!(!time.is_zero(), "nobody can answer in no time; give more, such as 10s");
    Ok(time)
}

/// The bound keeps every deadline within what a clock can hold.
fn time_or_zero(text: &str) -> anyhow::Result<Duration> {
    let time = humantime::parse_duration(text)?;
    ensure!(time <= Duration::from_hours(24 * 365), "the longest time is 365 days");
    Ok(time)
}
