//! A server whose every word the test chooses.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::server::{Peer, eventually};
use crate::support::{Client, Home};

pub struct MockServer(TcpListener);

impl MockServer {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    pub fn client(&self, home: &Home, args: &str) -> Client {
        home.spawn(&format!("{args} --server {}", self.0.local_addr().unwrap()))
    }

    /// Answers the next client's hello, and returns that too. The welcome is the first release's,
    /// with the fields of `welcome` added.
    pub fn greet(&self, mut welcome: Value) -> (Peer, Value) {
        let (socket, _) = eventually(|| self.0.accept());
        socket.set_nonblocking(false).unwrap();
        let mut peer = Peer::new(socket);
        let hello = peer.next("hello");
        welcome["type"] = json!("welcome");
        welcome["protocol"] = json!(1);
        welcome["name"] = hello.get("name").cloned().unwrap_or(json!("guest-1"));
        welcome["seats"] = json!([]);
        peer.send(&welcome);
        (peer, hello)
    }
}
