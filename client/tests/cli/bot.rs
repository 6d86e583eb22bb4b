//! `--bot` against a real server.

use std::fs;
use std::net::TcpListener;
use std::process::Command;

#[cfg(unix)]
use rustix::process::Signal;
use serde_json::{Value, json};

#[cfg(unix)]
use crate::programs::program;
use crate::server::{TestServer, eventually};
use crate::support::Home;

#[test]
fn two_bots_of_one_user_play_a_series() {
    let server = TestServer::start("");
    let home = Home::new();
    let bots = ["random", "careful"]
        .map(|level| server.client(&home, &format!("--bot {level} --games 20 --json")));
    let [a, b] = bots.map(|bot| bot.finish().with_status(0).json_lines());
    assert_eq!((a.len(), &a[0]["type"]), (20, &json!("game_over")));
    assert_eq!(a, b);
}

#[test]
fn the_json_is_the_game_over_message() {
    let run = TestServer::start("").client(&Home::new(), "--bot first --vs first --json").finish();
    let result = json!({
        "type": "game_over", "game": 1, "winner": 1, "reason": "three_in_a_row",
        "moves": ["A3", "B3", "C3", "A2", "B2", "C2", "A1"],
        "board": [[1, 2, 1], [2, 1, 2], [1, 0, 0]],
    });
    assert_eq!(run.json_lines(), [result]);
}

#[test]
fn a_result_names_the_players() {
    let run = TestServer::start("").client(&Home::new(), "--bot --vs perfect --as o").finish();
    run.with_status(0)
        .said(&["Game 1: Draw.", "ada-perfect played O against house-perfect (1500?)"]);
}

#[test]
fn a_bot_stays_for_a_persons_rematches() {
    let server = TestServer::start("");
    let home = Home::new();
    let bot = server.client(&home, "--bot --json");
    let mut person = server.peer(json!({"kind": "human"}));
    person.send(&json!({"type": "seek"}));
    for then in ["rematch", "rematch", "cancel"] {
        let game = person.next("start")["game"].clone();
        person.send(&json!({"type": "resign", "game": game}));
        person.send(&json!({"type": then, "game": game}));
    }
    assert_eq!(bot.finish().with_status(0).json_lines().len(), 3);
}

#[test]
#[cfg(unix)]
fn a_resident_serves_all_comers_at_once_and_resigns_when_stopped() {
    let server = TestServer::start("");
    let home = Home::new();
    let resident = server.client(&home, "--bot --stay");
    let comers = [0; 3].map(|_| {
        let mut comer = server.peer(json!({}));
        comer.send(&json!({"type": "seek", "me": 2}));
        assert_eq!(comer.next("invitation")["ply"], 1);
        comer
    });
    resident.signal(Signal::TERM);
    for mut comer in comers {
        assert_eq!(comer.next("game_over")["reason"], "resigned");
    }
    resident.finish().with_status(0);
}

#[test]
fn a_series_carries_on_through_restarts() {
    let mut server = TestServer::start("");
    let home = Home::new();
    let bot = server.client(&home, "--bot first --as o --games 2 --json");
    let ann = json!({"name": "ann", "token": "0123456789abcdef"});
    for game in 1..=2 {
        let mut peer = server.peer(ann.clone());
        peer.send(&json!({"type": "seek"}));
        peer.play("A1");
        peer.next("invitation");
        server.stop();
        server.start_again();

        let mut peer = server.peer(ann.clone());
        peer.send(&json!({"type": "resume", "game": game, "me": 1}));
        peer.play("B1");
        peer.play("C1");
        peer.next("game_over");
    }
    let games = bot.finish().with_status(0).complained("reconnecting").json_lines();
    assert!(
        games.iter().map(|game| &game["moves"]).eq([&json!(["A1", "A3", "B1", "B3", "C1"]); 2])
    );
}

#[test]
fn an_aborted_game_is_printed_but_not_counted() {
    let mut server = TestServer::start("");
    let home = Home::new();
    let bot = server.client(&home, "--bot --as x");
    let mut guest = server.peer(json!({}));
    guest.send(&json!({"type": "seek"}));
    guest.next("invitation");
    server.stop();
    server.start_again();

    let other = server.client(&home, "--bot cunning");
    bot.finish().with_status(0).said(&["Game 1: Aborted", "Game 2: Draw"]);
    other.finish().with_status(0);
}

#[test]
#[cfg(unix)]
fn a_time_out_is_always_explained() {
    let server = TestServer::start("--bot-time 300ms");
    let home = Home::new();
    let bot = program(&home, "bot", "", "echo move: $move");
    for _ in 0..5 {
        let run = server.client(&home, &format!("--bot {bot} --vs first --as x")).finish();
        run.said(&["X ran out of time"]).complained("such as C3");
    }
}

#[test]
#[cfg(unix)]
fn a_restarted_player_is_not_asked_about_games_that_ended_meanwhile() {
    let server = TestServer::start("--bot-time 5m");
    let home = Home::new();
    assert!(
        Command::new("mkfifo")
            .args(["crash", "gate"])
            .current_dir(home.path())
            .status()
            .unwrap()
            .success()
    );
    let on_start = "[ -e crashed ] && read -r _ < gate";
    let on_move = "[ -e crashed ] || { read -r _ < crash; : > crashed; exit; }; echo $line >> asked; echo $move";
    let bot = program(&home, "bot", on_start, on_move);
    let mut bot = server.client(&home, &format!("--bot {bot} --stay --as x"));

    let mut peer = server.peer(json!({}));
    let seek = json!({"type": "seek"});
    peer.send(&seek);
    peer.send(&seek);
    peer.next("start");
    peer.next("start");
    fs::write(home.path().join("crash"), "\n").unwrap();
    peer.next("game_over");
    peer.send(&json!({"type": "resign", "game": 2}));
    bot.says("Game 2");
    fs::write(home.path().join("gate"), "\n").unwrap();
    peer.send(&seek);
    peer.next("invitation");
    let asked: Value = fs::read_to_string(home.path().join("asked")).unwrap().parse().unwrap();
    assert_eq!(asked["game"], 3);
}

#[test]
fn a_client_may_start_before_its_server() {
    let mut server = TestServer::start("");
    let home = Home::new();
    server.stop();
    // The first try meets a port that hangs up.
    let stand_in = eventually(|| TcpListener::bind(server.address));
    let bot = server.client(&home, "--bot --vs first");
    drop(stand_in.accept().unwrap());
    drop(stand_in);
    server.start_again();
    bot.finish().with_status(0);
}

#[test]
fn no_server_is_explained() {
    // Bound but not listening: it refuses, and no other test can take the port.
    let reserved = tokio::net::TcpSocket::new_v4().unwrap();
    reserved.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address = reserved.local_addr().unwrap().to_string();
    let run = Home::new().run(&format!("--bot --server {address}")).with_status(1);
    run.complained(&address).complained("`ttt-server`").complained("match human");
}

#[test]
fn wrong_usage_is_refused_before_connecting() {
    let home = Home::new();
    for (args, remedy) in [
        ("", "Examples"),
        ("--json", "--bot"),
        ("--human --bot", "cannot be used"),
        ("--bot --stay --games 2", "cannot be used"),
        ("--bot human", "--human"),
        ("--human --as z", "x, who moves first"),
        ("--human --vs ''", "1 to 32"),
        ("--human --vs prefect --clock 3s", "perfect"),
        ("--human --vs bob --clock 3s", "chooses the clock"),
        ("--human --clock 99ms", "100ms to 1h"),
        ("--bot --clock 61m", "100ms to 1h"),
        ("--bot --clock 3", "such as 3s"),
        ("--bot --at-once 2", "--stay"),
        ("--human --at-once 2", "cannot be used"),
        ("--bot --stay --at-once 0", "--at-once"),
        ("--human --name house-cat", "choose another"),
        ("--human --server http://host", "HOST[:PORT]"),
    ] {
        home.run(args).with_status(2).complained(remedy);
    }
}
