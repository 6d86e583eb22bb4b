//! A bot that stays looks after its program, and throws no games.

use std::fs;
use std::io::{self, Write};
use std::net::TcpStream;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::programs::{Tripwire, program};
use crate::server::{Peer, TestServer, eventually};
use crate::support::Home;

const NOTE_START: &str = "[ -e broken ] && { echo no weights; exit 1; }; echo $$ > pid";

/// Plays O against a bot that takes the first empty square, and returns how the game ended.
fn lose_a_game(peer: &mut Peer) -> Value {
    peer.send(&json!({"type": "seek", "me": 2}));
    peer.play("A1");
    peer.play("B1");
    peer.next("game_over")["reason"].take()
}

fn kill_program(home: &Home) {
    let pid = fs::read_to_string(home.path().join("pid")).unwrap().trim().parse().unwrap();
    kill_process(Pid::from_raw(pid).unwrap(), Signal::KILL).unwrap();
}

#[test]
fn a_program_that_was_killed_between_games_is_started_again_before_the_next() {
    let server = TestServer::start("");
    let home = Home::new();
    let on_start = format!("[ -e pid ] && echo > thinking; {NOTE_START}");
    let bot = program(&home, "bot", &on_start, "echo $move");
    let restarted = Tripwire::new(&home);
    let bot = server.client(&home, &format!("--bot {bot} --stay"));
    let mut peer = server.peer(json!({}));
    assert_eq!(lose_a_game(&mut peer), "three_in_a_row");

    kill_program(&home);
    restarted.wait();
    assert_eq!(lose_a_game(&mut peer), "three_in_a_row");
    bot.signal(Signal::TERM);
    bot.finish().with_status(0).complained("SIGKILL); it was started again");
}

#[test]
fn a_bot_is_out_of_the_lobby_during_a_long_restart() {
    let server = TestServer::start("");
    let home = Home::new();
    assert!(Command::new("mkfifo").arg(home.path().join("gate")).status().unwrap().success());
    let on_start = format!("[ -e pid ] && read -r _ < gate; {NOTE_START}");
    let bot = program(&home, "bot", &on_start, "echo $move");
    let _bot = server.client(&home, &format!("--bot {bot} --stay"));
    let mut peer = server.peer(json!({}));
    lose_a_game(&mut peer);

    kill_program(&home);
    eventually(|| {
        let mut scraper = TcpStream::connect(server.address).unwrap();
        scraper.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").unwrap();
        let metrics = io::read_to_string(scraper).unwrap();
        metrics.contains("ttt_seeks_waiting 0\n").then_some(()).ok_or(metrics)
    });
    fs::write(home.path().join("gate"), "\n").unwrap();
    assert_eq!(lose_a_game(&mut peer), "three_in_a_row");
}

#[test]
fn a_bot_whose_program_no_longer_starts_leaves_and_says_why() {
    let server = TestServer::start("");
    let home = Home::new();
    let bot = program(&home, "bot", NOTE_START, "echo $move");
    let bot = server.client(&home, &format!("--bot {bot} --stay"));
    lose_a_game(&mut server.peer(json!({})));

    fs::write(home.path().join("broken"), "").unwrap();
    kill_program(&home);
    bot.finish().with_status(1).complained("no longer starts").complained("no weights");
}

#[test]
fn a_bot_that_fails_in_every_game_leaves_after_five() {
    for on_move in ["exit 1", "echo D4", "echo A3"] {
        let server = TestServer::start("");
        let home = Home::new();
        let bot = program(&home, "bot", "", on_move);
        let bot = server.client(&home, &format!("--bot {bot} --stay"));
        let mut peer = server.peer(json!({}));
        for _ in 0..5 {
            peer.send(&json!({"type": "seek", "me": 1}));
            peer.play("A3");
            assert_eq!(peer.next("game_over")["winner"], 1);
        }
        bot.finish().with_status(1).complained("5 times in a row");
    }
}

#[test]
fn a_bot_that_is_started_again_goes_on_with_all_its_games() {
    let server = TestServer::start("--bot-time 5m");
    let home = Home::new();
    let killed = server.client(&home, "--bot first --stay");
    let mut peers = [0; 3].map(|_| {
        let mut peer = server.peer(json!({}));
        peer.send(&json!({"type": "seek", "me": 1}));
        peer.next("invitation");
        peer
    });
    drop(killed);
    for peer in &mut peers {
        assert_eq!(peer.next("opponent")["status"], "away");
    }

    let _bot = server.client(&home, "--bot first --stay");
    for (game, peer) in (1..).zip(&mut peers) {
        peer.send(&json!({"type": "move", "game": game, "square": "B2"}));
        assert_eq!(peer.next("invitation")["ply"], 2);
    }
}
