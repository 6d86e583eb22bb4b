//! A tournament loses no entry or result when the server dies, and counts none twice. `KILLS` sets
//! how often it does.

use std::collections::BTreeMap;
use std::io::{BufRead, Write};
use std::sync::atomic::{AtomicI32, Ordering};
use std::thread;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use ttt_protocol::strategy;
use ttt_protocol::wire::{ClientMessage, Entry, GameOver, ServerMessage, TournamentStatus};

use crate::support::{Peer, Server};
use crate::tournaments::{host, report};

const ENTRANTS: usize = 7;

/// What one entrant has heard, over all its connections.
#[derive(Default)]
struct Heard {
    entry: Option<Entry>,
    results: Vec<GameOver>,
}

/// Plays until the tournament or the connection ends, calling `count` for each message.
fn play(peer: Peer, code: &str, heard: &mut Heard, count: impl Fn()) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(heard.results.len() as u64);
    let mut writer = peer.socket.get_ref().try_clone().unwrap();
    // The server may be gone at any write.
    let mut send = |message: ClientMessage| _ = writer.write_all(message.to_line().as_bytes());
    send(ClientMessage::join(code));
    for message in peer.socket.lines().map_while(|line| line.ok()?.parse().ok()) {
        count();
        match message {
            ServerMessage::Invitation(asked) => {
                send(asked.answer(strategy::random(asked.board, &mut rng).unwrap()));
            }
            ServerMessage::GameOver(result) => heard.results.push(result),
            ServerMessage::Entry(entry) => {
                let is_over = entry.status == TournamentStatus::Finished;
                heard.entry = Some(entry);
                if is_over {
                    return;
                }
            }
            _ => {}
        }
    }
}

/// Plays until the tournament ends, or the server is killed after so many `messages`.
fn play_all(server: &Server, code: &str, heard: &mut [Heard], messages: i32) {
    let left = AtomicI32::new(messages);
    let process = &server.process;
    let count = || {
        if left.fetch_sub(1, Ordering::Relaxed) == 1 {
            process.kill();
        }
    };
    let peers: Vec<Peer> =
        (0..ENTRANTS).map(|number| server.member(&format!("p{number}"))).collect();
    thread::scope(|threads| {
        for (peer, heard) in peers.into_iter().zip(heard) {
            threads.spawn(|| play(peer, code, heard, count));
        }
    });
}

fn rows<'a>(report: &'a Value, list: &str) -> impl Iterator<Item = &'a Value> {
    report[list].as_array().unwrap().iter()
}

fn assert_nothing_is_lost(report: &Value, heard: &[Heard]) {
    for (number, heard) in heard.iter().enumerate() {
        let Some(entry) = &heard.entry else { continue };
        let row = rows(report, "standings").find(|row| row["name"] == format!("p{number}"));
        let points = row.expect("an entry is lost")["points"].as_f64().unwrap();
        assert!(2.0 * points >= f64::from(entry.points.halves()), "points are lost");
        for result in &heard.results {
            let game = rows(report, "games").find(|game| game["game"] == result.game.0).unwrap();
            assert_eq!(
                (&game["winner"], &game["moves"]),
                (&json!(result.winner), &json!(result.moves))
            );
        }
    }
}

/// Nobody stays away for the grace, so the wins, draws and losses are just those of the games.
fn assert_each_game_counts_once(report: &Value) {
    let mut counted: BTreeMap<(&str, &str), u64> = BTreeMap::new();
    for game in rows(report, "games").filter(|game| !game["reason"].is_null()) {
        for (side, mark) in [("x", 1), ("o", 2)] {
            let column = match game["winner"].as_u64() {
                None => "draws",
                Some(winner) if winner == mark => "wins",
                Some(_) => "losses",
            };
            *counted.entry((game[side].as_str().unwrap(), column)).or_default() += 1;
        }
    }
    for row in rows(report, "standings") {
        for column in ["wins", "draws", "losses"] {
            let games = counted.get(&(row["name"].as_str().unwrap(), column));
            assert_eq!(row[column], games.copied().unwrap_or(0), "{report}");
        }
    }
}

#[test]
fn a_killed_server_has_lost_nothing_of_a_tournament() {
    let wanted = std::env::var("KILLS").map_or(12, |kills| kills.parse().unwrap());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut server = Server::start("--grace 1h");
    let mut kills = 0;
    for (system, games) in
        [("knockout", 12), ("swiss", 24), ("round_robin", 42)].into_iter().cycle()
    {
        let (_, code) = host(&server, json!({"system": system, "move_ms": 3_600_000}));
        let mut heard: [Heard; ENTRANTS] = Default::default();
        let mut state = report(&server, &code);
        while state["status"] != "finished" {
            if state["status"] == "open" && rows(&state, "standings").count() == ENTRANTS {
                let mut host = server.member("host");
                host.send("begin", json!({"tournament": code})).expect("tournament", json!({}));
            }
            // Until it has begun, each entrant hears one message.
            let most = if report(&server, &code)["status"] == "open" { 7 } else { 120 };
            play_all(&server, &code, &mut heard, rng.random_range(1..=most));
            server = server.crash("--grace 1h");
            kills += 1;
            state = report(&server, &code);
            assert_nothing_is_lost(&state, &heard);
            assert_each_game_counts_once(&state);
        }
        assert_eq!(rows(&state, "games").count(), games);
        if kills >= wanted {
            break;
        }
    }
    println!("{kills} kills");
}
