//! The bots that the docs hold up.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{Peer, Process, Server, token_of, wait_until};
use crate::tournaments::{host, report};
use crate::ultimate::play_first_legal;

#[path = "../../../protocol/examples/bot.rs"]
#[expect(dead_code, reason = "its `main` only reads the command line")]
mod rust_bot;

#[path = "../../../protocol/examples/ultimate_bot.rs"]
#[expect(dead_code, reason = "its `main` only reads the command line")]
mod rust_ultimate_bot;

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
fn the_rust_example_of_ultimate_plays_a_game() {
    let server = Server::start("");
    let mut peer = server.ultimate_member("ann");
    peer.send("seek", json!({"variant": "ultimate"})).expect("waiting", json!({}));
    let opponent = std::thread::spawn(move || play_first_legal(&mut peer));
    let result = rust_ultimate_bot::play(&server.address.to_string()).unwrap();
    assert!(result.board.outcome().is_some());
    assert_eq!(opponent.join().unwrap()["moves"], json!(result.moves));
}

#[test]
#[ignore = "needs python3"]
fn the_python_example_plays_a_game() {
    let (server, opponent) = server_with_opponent();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/network_bot.py");
    let run = Command::new(if cfg!(windows) { "python" } else { "python3" })
        .args([script, &server.address.to_string()])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
    assert!(said.contains("three_in_a_row") || said.contains("board_full"), "{said}");
    opponent.join().unwrap();
}

#[test]
#[ignore = "needs python3"]
fn the_tournament_example_plays_through_a_restart() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/tournament_bot.py");
    assert!(std::fs::read_to_string(script).unwrap().lines().count() < 40);
    let server = Server::start("");
    let (mut host, code) = host(&server, json!({"system": "swiss"}));
    let mut rival = server.member("rival");
    rival.send("join", json!({"tournament": code})).expect("entry", json!({}));
    let address = server.address.to_string();
    let mut bot = Command::new(if cfg!(windows) { "python" } else { "python3" });
    bot.args([script, &code, "example", &token_of("example"), &address]);
    let bot = Process::new(bot.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    wait_until(|| report(&server, &code)["standings"][1]["name"] == "example");
    host.send("begin", json!({"tournament": code}));
    rival.expect("start", json!({}));
    rival.play("B2");
    rival.expect("invitation", json!({"ply": 2}));

    let server = server.crash(&format!("--listen {address}"));
    let mut rival = server.member("rival");
    rival.send("join", json!({"tournament": code}));
    while let Some(message) = rival.receive().filter(|message| message["status"] != "finished") {
        if message["type"] == "invitation" {
            rival.send("resign", json!({"game": message["game"]}));
        }
    }
    assert_eq!(bot.first_line(), "finished with rank 1 of 2");
    let games = &report(&server, &code)["games"];
    assert_eq!([0, 1].map(|game| games[game]["moves"].as_array().unwrap().len()), [2, 1]);
}
