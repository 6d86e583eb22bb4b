//! What a crowd costs those who play: the longest wait for a seek and for a move, while it lasts.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Result, anyhow};
use futures_util::future::try_join_all;
use serde_json::json;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::runtime;
use tokio::time::sleep;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};
use ttt_protocol::wire::ServerMessage;

use crate::history;
use crate::players::Player;
use crate::server::Server;

const PAGES: u32 = 300;
const REQUESTS_EACH: u32 = 10;
const HANDSHAKES: u32 = 2_000;

pub async fn measure() -> Result<()> {
    measure_leaderboards().await?;
    measure_handshakes().await
}

async fn measure_leaderboards() -> Result<()> {
    // A copy, since games are played on it.
    let folder = tempfile::tempdir()?;
    let database = folder.path().join("ttt.db");
    fs::copy(history::database().await?, &database)?;
    let server = Server::start(&database, &[])?;
    let address = server.address;

    let page = move |number: u32| async move {
        let mut page = Player::join(address, number).await?;
        for _ in 0..REQUESTS_EACH {
            page.ask(&json!({"type": "leaderboard", "limit": 10 + number % 50})).await?;
        }
        anyhow::Ok(())
    };
    let crowd = async move || try_join_all((1..=PAGES).map(page)).await.map(drop);
    let waits = play_during(Player::join(address, 0).await?, crowd).await?;
    println!("{PAGES} pages ask for the leaderboard, {REQUESTS_EACH} times each: {waits}");
    Ok(())
}

#[expect(deprecated, reason = "the server's own provider")]
async fn measure_handshakes() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let made = rcgen::generate_simple_self_signed(["localhost".into()])?;
    let [cert, key] = ["cert.pem", "key.pem"].map(|name| folder.path().join(name));
    fs::write(&cert, made.cert.pem())?;
    fs::write(&key, made.signing_key.serialize_pem())?;
    let flags = [("--tls-cert", cert.as_path()), ("--tls-key", key.as_path())];
    let server = Server::start(&folder.path().join("ttt.db"), &flags)?;
    let address = server.address;

    let mut roots = RootCertStore::empty();
    roots.add(made.cert.der().clone())?;
    let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    let tls = TlsConnector::from(Arc::new(config));
    let player = Player::greet(connect(&tls, address).await?, 0).await?;
    let crowd =
        async move || try_join_all((0..HANDSHAKES).map(|_| connect(&tls, address))).await.map(drop);
    println!("{HANDSHAKES} TLS handshakes at once: {}", play_during(player, crowd).await?);
    Ok(())
}

async fn connect(tls: &TlsConnector, server: SocketAddr) -> Result<TlsStream<TcpStream>> {
    let socket = TcpStream::connect(server).await?;
    socket.set_nodelay(true)?;
    Ok(tls.connect("localhost".try_into()?, socket).await?)
}

/// Plays the house until the crowd is done. That has its own thread, so as not to be measured.
pub async fn play_during(
    mut player: Player<impl AsyncRead + AsyncWrite + Unpin>,
    crowd: impl AsyncFnOnce() -> Result<()> + Send + 'static,
) -> Result<String> {
    let began = Instant::now();
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    let crowd = thread::spawn(move || runtime.block_on(crowd()));

    let (mut longest_seek, mut longest_move) = (Duration::ZERO, Duration::ZERO);
    while !crowd.is_finished() {
        let sought = Instant::now();
        player.ask(&json!({"type": "seek", "house": "first", "me": 1})).await?;
        let mut next = player.receive().await?;
        longest_seek = longest_seek.max(sought.elapsed());
        while let ServerMessage::Invitation(asked) = next {
            sleep(Duration::from_millis(1)).await;
            let moved = Instant::now();
            let square = asked.board.empty_squares().next();
            next =
                player.ask(&json!({"type": "move", "game": asked.game, "square": square})).await?;
            longest_move = longest_move.max(moved.elapsed());
        }
    }
    crowd.join().map_err(|_| anyhow!("the crowd panicked"))??;
    let took = began.elapsed();
    Ok(format!(
        "{took:.1?} in all; longest seek {longest_seek:.1?}, longest move {longest_move:.1?}"
    ))
}
