//! Wires the server to the command line, the log and signals.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;
use ttt_protocol::wire::DEFAULT_ADDRESS;
use ttt_server::{Options, Server, catch_file_too_large, stop_signal};

// One thread: a move is a few microseconds of work, and handing it between threads costs more.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let options = Options::parse();
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into());
    tracing_subscriber::fmt()
        .with_env_filter(filter.from_env_lossy())
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false)
        .init();

    let Err(error) = run(&options).await else { return ExitCode::SUCCESS };
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

async fn run(options: &Options) -> anyhow::Result<()> {
    catch_file_too_large()?;
    if let Some(command) = &options.admin {
        let done = command.run(&options.database()?)?;
        // It is done even if nobody reads this.
        let _ = writeln!(io::stdout(), "{done}");
        return Ok(());
    }

    let shutdown = stop_signal()?;
    let server = Server::open(options)?;
    // A server is of use even if nobody reads this.
    let _ = io::stdout().write_all(directions(&server).as_bytes());
    server.run(shutdown).await
}

/// Where the server listens, and how to get there.
fn directions(server: &Server) -> String {
    let address = server.address;
    let ip = address.ip();
    let port = address.port();
    let place = if ip.is_unspecified() { format!("localhost:{port}") } else { address.to_string() };
    let scheme = if server.is_secure { "https" } else { "http" };
    let flag = if server.is_secure {
        format!(" --server tls://{place}")
    } else if place == DEFAULT_ADDRESS {
        String::new()
    } else {
        format!(" --server {place}")
    };
    let client = client_command();
    let others = if ip.is_loopback() {
        format!("Only this machine can connect; --listen 0.0.0.0:{port} lets others in.\n")
    } else if let Some(address) = server.network_address().filter(|_| !server.is_secure) {
        format!("Others on this network use {address} in place of {place}.\n")
    } else if ip.is_unspecified() {
        "Others use this machine's name or address in place of localhost.\n".to_owned()
    } else {
        String::new()
    };
    format!(
        "listening on {address}\n  \
         in a browser:   {scheme}://{place}/\n  \
         in a terminal:  {client} --human{flag}\n  \
         add a bot:      {client} --bot{flag}\n{others}"
    )
}

/// Whoever has just unpacked an archive is in the programs' folder, and has not put it on PATH.
fn client_command() -> &'static str {
    let client = format!("ttt-client{}", env::consts::EXE_SUFFIX);
    let holds_client = |folder: PathBuf| folder.join(&client).is_file();
    let is_on_path = env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(holds_client);
    if !is_on_path && holds_client(".".into()) { "./ttt-client" } else { "ttt-client" }
}
