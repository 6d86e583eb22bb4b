//! `history`, `leaderboard` and `watch`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

#[cfg(unix)]
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::server::TestServer;
use crate::support::Home;

/// A server on which `=ann` has beaten `house-first` once.
fn after_one_game(home: &Home) -> TestServer {
    let server = TestServer::start("--bot-time 5m");
    server.client(home, "--bot first --vs first --as x --name =ann").finish().with_status(0);
    server
}

#[test]
fn history_in_each_format() {
    let home = Home::new();
    let server = after_one_game(&home);
    let run = |args| server.client(&home, args).finish().with_status(0);

    let [games] = run("history =ANN --format json").json_lines().try_into().unwrap();
    let started_at = games[0]["started_at"].as_str().unwrap();
    humantime::parse_rfc3339(started_at).unwrap();
    let player =
        |name, rating| json!({"name": name, "kind": "bot", "rating": rating, "provisional": true});
    let game = json!({
        "game": 1, "x": player("=ann", 1662), "o": player("house-first", 1338),
        "moves": ["A3", "B3", "C3", "A2", "B2", "C2", "A1"],
        "winner": 1, "reason": "three_in_a_row", "started_at": started_at,
    });
    assert_eq!(games, json!([game]));
    assert_eq!(
        run("history --format csv").stdout,
        format!(
            "game,x,o,moves,winner,reason,started_at\n\
             1,'=ann,house-first,A3 B3 C3 A2 B2 C2 A1,1,three_in_a_row,{started_at}\n"
        )
    );
    run("history").said(&["=ann", "house-first", "X wins"]);
    assert_eq!(run("history nobody").complained("no such games").stdout, "");
    assert_eq!(run("history --live --format json").stdout, "[]\n");

    let mut guest = server.peer(json!({"name": "eve"}));
    guest.send(&json!({"type": "seek", "house": "first", "me": 2}));
    guest.next("invitation");
    let running = run("history --live --format json").json_lines()[0][0].take();
    assert_eq!(running["o"], json!({"name": "eve", "kind": "bot"}));
    assert_eq!([running.get("winner"), running.get("reason")], [Some(&json!(null)); 2]);
    run("history --live --format csv").said(&["\n2,house-first,eve,A3,,,2"]);
}

#[test]
fn the_leaderboard_in_each_format() {
    let home = Home::new();
    let server = after_one_game(&home);
    let run = |args| server.client(&home, args).finish().with_status(0);

    let best = json!({
        "name": "=ann", "kind": "bot", "rating": 1662, "deviation": 290, "provisional": true,
        "wins": 1, "draws": 0, "losses": 0,
    });
    assert_eq!(run("leaderboard --limit 1 --format json").json_lines(), [json!([best])]);
    assert_eq!(
        run("leaderboard --format csv").stdout,
        "name,kind,rating,deviation,provisional,wins,draws,losses\n\
         '=ann,bot,1662,290,true,1,0,0\n\
         house-first,bot,1338,290,true,0,0,1\n"
    );
    run("leaderboard").said(&["=ann", "1662?", "house-first", "provisional"]);
}

#[test]
fn a_finished_game_is_replayed_with_its_blunders() {
    let home = Home::new();
    let server = after_one_game(&home);
    let replay = server.client(&home, "watch 1").finish().with_status(0);
    replay.said(&["1. X plays A3.", "[X]", "2. O plays B3, a blunder", "B2 was better", "X wins"]);
    server.client(&home, "watch 2").finish().with_status(1).complained("game 2 does not exist");
}

#[test]
#[cfg(unix)]
fn watching_goes_from_one_running_game_to_the_next() {
    let server = TestServer::start("--bot-time 5m");
    let home = Home::new();
    let mut watcher = server.client(&home, "watch");
    let mut peer = server.peer(json!({}));
    for game in 1..=2 {
        peer.send(&json!({"type": "seek", "house": "first", "me": 1}));
        watcher.says(&format!("Game {game}"));
        peer.play("B2");
        watcher.says("O plays A3");
        peer.send(&json!({"type": "resign", "game": game}));
        peer.next("game_over");
        watcher.says("O wins");
    }
    watcher.signal(Signal::INT);
    watcher.finish().with_status(0);
}

#[test]
fn a_running_game_is_watched_without_hints() {
    let server = TestServer::start("--bot-time 5m");
    let mut peer = server.peer(json!({}));
    peer.send(&json!({"type": "seek", "house": "first", "me": 1}));
    peer.play("A1");
    let mut watcher = server.client(&Home::new(), "watch 1 --plain");
    // It is a blunder: only the centre holds.
    assert_eq!(watcher.says("O plays"), "2. O plays A3.");
    peer.send(&json!({"type": "resign", "game": 1}));
    assert!(watcher.says("O plays").contains("a blunder"));
}

/// What the client prints for `args`, if the server gives `reply`.
fn with_a_later_server(args: &str, reply: &Value) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let home = Home::new();
    let client = home.spawn(&format!("{args} --server {}", listener.local_addr().unwrap()));
    let (socket, _) = listener.accept().unwrap();
    let welcome = json!({"type": "welcome", "protocol": 1, "name": "guest-1", "seats": []});
    for (message, _request) in [&welcome, reply].into_iter().zip(BufReader::new(&socket).lines()) {
        writeln!(&socket, "{message}").unwrap();
    }
    client.finish().with_status(0).stdout
}

#[test]
fn what_a_later_server_adds_passes_through() {
    let player = json!({"name": "ann", "kind": "team"});
    let game = json!({
        "game": 1, "x": player, "o": player, "moves": [], "winner": 1, "reason": "adjudicated",
        "started_at": "2030-01-01T00:00:00Z", "event": 7,
    });
    let standing = json!({
        "name": "ann", "kind": "team", "rating": 1, "deviation": 1, "provisional": false,
        "wins": 0, "draws": 0, "losses": 0, "streak": 7,
    });
    for (command, kind, field, row, word) in [
        ("history", "games", "games", game, ",adjudicated,"),
        ("leaderboard", "leaderboard", "players", standing, ",team,"),
    ] {
        let reply = json!({"type": kind, field: [row]});
        let printed = with_a_later_server(&format!("{command} --format json"), &reply);
        assert_eq!(printed.parse::<Value>().unwrap(), reply[field]);
        assert!(with_a_later_server(&format!("{command} --format csv"), &reply).contains(word));
    }
}
