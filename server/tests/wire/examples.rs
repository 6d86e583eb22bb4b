//! The bots that the docs hold up.

use std::process::Command;

use serde_json::json;

use crate::support::{Peer, Server};

#[path = "../../../protocol/examples/bot.rs"]
#[expect(dead_code, reason = "its `main` only reads the command line")]
mod rust_bot;

/// Meets the example as X, and plays the first empty square until the game is over.
fn play_first(mut peer: Peer) {
    peer.expect("start", json!({}));
    while let Some(asked) = peer.receive().filter(|message| message["type"] == "invitation") {
        let board = serde_json::from_value(asked["board"].clone()).unwrap();
        peer.send("move", json!({"game": 1, "square": ttt_protocol::strategy::first(board)}));
    }
}

fn server_with_opponent() -> (Server, std::thread::JoinHandle<()>) {
    let server = Server::start("");
    let mut peer = server.guest();
    peer.send("seek", json!({"me": 1})).expect("waiting", json!({}));
    (server, std::thread::spawn(|| play_first(peer)))
}

#[test]
fn the_rust_example_plays_a_game() {
    let (server, opponent) = server_with_opponent();
    let result = rust_bot::play(&server.address.to_string()).unwrap();
    assert!(result.board.outcome().is_some() && result.winner != Some(ttt_protocol::Mark::X));
    opponent.join().unwrap();
}

#[test]
#[ignore = "needs python3"]
fn the_python_example_plays_a_game() {
    let (server, opponent) = server_with_opponent();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/network_bot.py");
    let run = Command::new("python3").args([script, &server.address.to_string()]).output().unwrap();
    let said = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
    assert!(said.contains("three_in_a_row") || said.contains("board_full"), "{said}");
    opponent.join().unwrap();
}
