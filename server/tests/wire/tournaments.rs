//! Tournaments over real sockets and HTTP. The simulation has a story for each of their rules.

use serde_json::{Value, json};

use crate::support::{Peer, Server, Site, holds, play_in_turn};

/// A host who follows a new tournament, and its code.
pub fn host(server: &Server, terms: Value) -> (Peer, String) {
    let mut host = server.member("host");
    let opened = host.send("host", terms).expect("tournament", json!({"status": "open"}));
    (host, opened["tournament"].as_str().unwrap().to_owned())
}

pub fn report(server: &Server, code: &str) -> Value {
    let response = server.get(&format!("/api/tournaments/{code}"));
    response.split_once("\r\n\r\n").unwrap().1.parse().unwrap_or_else(|_| panic!("{response}"))
}

fn enter(server: &Server, name: &str, code: &str) -> Peer {
    let mut peer = server.member(name);
    peer.send("join", json!({"tournament": code.to_lowercase()}));
    peer.expect("entry", json!({"tournament": code, "status": "open", "variant": "classic"}));
    peer
}

#[test]
fn a_whole_tournament_is_told_to_entrants_followers_and_http() {
    for database in ["ttt.db", ":memory:"] {
        let server = Server::start(&format!("--db {database}"));
        let (mut host, code) =
            host(&server, json!({"system": "knockout", "title": " <b>Lab</b> "}));
        let [mut ann, mut bob] = ["ann", "bob"].map(|name| enter(&server, name, &code));
        host.send("begin", json!({"tournament": code}));
        ann.expect("start", json!({"game": 1, "me": 1, "tournament": code}));
        bob.expect("start", json!({"game": 1, "me": 2}));
        play_in_turn(&mut ann, &mut bob, "A1 B1 A2 B2 A3");
        for peer in [&mut ann, &mut bob] {
            peer.expect("game_over", json!({"winner": 1}));
            peer.expect("start", json!({"game": 2}));
        }

        let running = json!({
            "title": "<b>Lab</b>", "host": "host", "status": "running", "round": 1, "rounds": 1,
            "standings": [
                {"rank": 1, "name": "ann", "kind": "bot", "points": 1, "wins": 1, "present": true},
                {"rank": 2, "name": "bob", "points": 0, "losses": 1, "present": true},
            ],
            "matches": [{"players": ["ann", "bob"], "points": [1, 0], "games": [1, 2], "done": false}],
            "games": [
                {"game": 1, "x": "ann", "winner": 1, "winning_squares": ["A3", "A2", "A1"]},
                {"game": 2, "x": "bob", "o": "ann", "moves": [], "winner": null, "reason": null},
            ],
        });
        let reported = report(&server, &code);
        assert!(holds(&reported, &running), "{reported}");

        bob.send("resign", json!({"game": 2}));
        ann.expect("game_over", json!({"winner": 2}));
        ann.expect("entry", json!({"status": "finished", "rank": 1, "points": 2, "out": false}));
        while host.expect("tournament", json!({}))["status"] != "finished" {}
        assert_eq!(report(&server, &code)["matches"][0]["winner"], "ann");
    }
}

#[test]
fn replies_keep_their_order_whoever_answers() {
    let server = Server::start("");
    let (mut host, code) = host(&server, json!({"system": "swiss"}));
    let about =
        |kind| format!("{}\n{{\"type\":\"ping\"}}\n", json!({"type": kind, "tournament": code}));
    host.raw(["follow", "end", "follow", "begin"].map(about).concat());
    for status in ["open", "finished", "finished"] {
        host.expect("tournament", json!({"status": status}));
        host.expect("pong", json!({}));
    }
    host.expect("error", json!({"code": "not_allowed", "tournament": code}));
    host.expect("pong", json!({}));
}

#[test]
fn a_wrong_code_is_told_so() {
    let server = Server::start("");
    for code in ["CCCCCC", "%3Cb%3E"] {
        let response = server.get(&format!("/api/tournaments/{code}"));
        assert!(response.starts_with("HTTP/1.1 404") && response.contains("text/plain"));
        assert!(response.contains("check its six letters and digits"), "{response}");
        server.guest().send("follow", json!({"tournament": code})).refused("unknown_tournament");
    }
}

#[test]
fn standings_outlast_pruned_games_and_a_forgotten_name() {
    let site = Site::new();
    let server = site.start("");
    let (mut host, code) = host(&server, json!({"system": "swiss"}));
    let [mut ann, _bob] = ["ann", "bob"].map(|name| enter(&server, name, &code));
    host.send("begin", json!({"tournament": code}));
    ann.expect("start", json!({}));
    ann.send("leave", json!({"tournament": code}));
    while host.expect("tournament", json!({}))["status"] != "finished" {}
    drop(server);

    site.database().execute("UPDATE games SET started_at = 0", []).unwrap();
    site.run("forget ann");
    site.run("prune --before 2001-01-01");
    let kept = json!({
        "standings": [{"name": "bob", "points": 2}, {"name": "guest-1", "left": true}],
        "games": [],
    });
    let reported = report(&site.start(""), &code);
    assert!(holds(&reported, &kept), "{reported}");
}
