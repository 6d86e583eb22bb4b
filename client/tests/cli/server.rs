//! A real server on a thread of the test, and a bare connection to it.

use std::fmt::Debug;
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::Instant;

use clap::Parser;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpSocket;
use tokio::sync::oneshot;
use ttt_server::{Options, Server};

use crate::support::{Client, Home, PATIENCE};

pub struct TestServer {
    pub address: SocketAddr,
    /// Bound but not listening, so that no other test takes the port while the server is stopped.
    /// Only Linux lets the server bind it all the same.
    _reserved: Option<TcpSocket>,
    folder: TempDir,
    flags: Vec<String>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

/// One end of a connection, which says just what the test tells it to.
pub struct Peer(BufReader<TcpStream>);

impl TestServer {
    /// Starts one on a free port. `flags` are split as a shell would.
    pub fn start(flags: &str) -> Self {
        let reserved = TcpSocket::new_v4().unwrap();
        reserved.set_reuseaddr(true).unwrap();
        reserved.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let mut server = Self {
            address: reserved.local_addr().unwrap(),
            _reserved: cfg!(target_os = "linux").then_some(reserved),
            folder: tempfile::tempdir().unwrap(),
            flags: shell_words::split(flags).unwrap(),
            running: None,
        };
        server.start_again();
        server
    }

    /// Starts it on the same port and database as before.
    pub fn start_again(&mut self) {
        let address = self.address.to_string();
        let database = self.database();
        let own = ["ttt-server", "--listen", &address, "--db", database.to_str().unwrap()];
        let options =
            Options::parse_from(own.into_iter().chain(self.flags.iter().map(String::as_str)));

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let server = eventually(|| runtime.block_on(async { Server::open(&options) }));
        let (stop, stopped) = oneshot::channel();
        let serving = server.run(async { _ = stopped.await });
        self.running = Some((stop, thread::spawn(move || runtime.block_on(serving).unwrap())));
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("ttt.db")
    }

    pub fn stop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().unwrap();
        }
    }

    /// Starts a client of this server in `home`.
    pub fn client(&self, home: &Home, args: &str) -> Client {
        home.spawn(&format!("{args} --server {}", self.address))
    }

    /// Greets with `hello`'s fields beside the type and the protocol.
    pub fn peer(&self, mut hello: Value) -> Peer {
        let mut peer = Peer::new(TcpStream::connect(self.address).unwrap());
        hello["type"] = json!("hello");
        hello["protocol"] = json!(1);
        peer.send(&hello);
        peer.next("welcome");
        peer
    }
}

/// Tries until it works. That is needed to take a port or a lock: another test's child,
/// between its fork and its exec, holds a copy of each.
pub fn eventually<T, E: Debug>(take: impl Fn() -> Result<T, E>) -> T {
    let began = Instant::now();
    loop {
        match take() {
            Ok(taken) => return taken,
            Err(error) => assert!(began.elapsed() < PATIENCE, "{error:?}"),
        }
        thread::yield_now();
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Peer {
    pub fn new(socket: TcpStream) -> Self {
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(socket))
    }

    pub fn send(&mut self, message: &Value) {
        self.0.get_mut().write_all(format!("{message}\n").as_bytes()).unwrap();
    }

    /// The next message of this type.
    pub fn next(&mut self, kind: &str) -> Value {
        let mut messages =
            (&mut self.0).lines().map(|line| line.unwrap().parse::<Value>().unwrap());
        messages.find(|message| message["type"] == kind).unwrap()
    }

    /// Answers the next invitation, and returns its game.
    pub fn play(&mut self, square: &str) -> Value {
        let game = self.next("invitation")["game"].clone();
        self.send(&json!({"type": "move", "game": game, "square": square}));
        game
    }
}
