//! Ultimate over real sockets, with the house's real thread.

use std::collections::BTreeSet;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Peer, Server, holds};
use crate::tournaments::report;

/// Answers each invitation with its first legal square, and returns the next `game_over`.
pub fn play_first_legal(peer: &mut Peer) -> Value {
    loop {
        let message = peer.receive().unwrap();
        match message["type"].as_str().unwrap() {
            "invitation" => {
                peer.send("move", json!({"game": message["game"], "square": message["legal"][0]}));
            }
            "game_over" => return message,
            kind => assert_ne!(kind, "error", "{message}"),
        }
    }
}

#[test]
fn every_level_of_the_house_plays_a_game_out() {
    let server = Server::start("");
    let mut ann = server.ultimate_member("ann");
    for level in ["first", "random", "easy", "medium", "hard"] {
        ann.send("seek", json!({"variant": "ultimate", "house": level}));
        let result = play_first_legal(&mut ann);
        let reason = result["reason"].as_str().unwrap();
        assert!(["three_in_a_row", "more_boards", "board_full"].contains(&reason), "{result}");

        ann.send("watch", json!({"game": result["game"]}));
        ann.expect("position", json!({"variant": "ultimate", "boards": result["boards"]}));
        assert_eq!(ann.expect("game_over", json!({})), result);
    }
    assert_eq!(ann.listed_games(json!({"variant": "ultimate", "player": "ann"})), [5, 4, 3, 2, 1]);
    assert_eq!(ann.listed_games(json!({"player": "ann"})), [0; 0]);
    assert_eq!(ann.ranked_names(), [""; 0]);
}

#[test]
fn the_house_answers_in_all_the_games_that_it_takes() {
    let server = Server::start("");
    let mut flood = server.ultimate_member("flood");
    let seek = json!({"type": "seek", "variant": "ultimate", "house": "hard", "me": 2, "move_ms": 3_600_000});
    flood.raw(format!("{seek}\n").repeat(501));

    let mut invited = BTreeSet::new();
    let mut refusals = Vec::new();
    while invited.len() + refusals.len() < 501 {
        let message = flood.receive().unwrap();
        if message["type"] == "invitation" {
            invited.insert(message["game"].as_u64());
        } else if message["type"] != "start" {
            refusals.push(message["code"].clone());
        }
    }
    assert_eq!(refusals, ["limit"]);
}

#[test]
fn a_tournament_keeps_its_variant_through_a_kill() {
    let server = Server::start("");
    let mut host = server.ultimate_member("host");
    host.send("host", json!({"system": "knockout", "variant": "ultimate"}));
    let code = host.expect("tournament", json!({"variant": "ultimate"}))["tournament"].clone();
    let join = |server: &Server, name| {
        let mut peer = server.ultimate_member(name);
        peer.send("join", json!({"tournament": code}))
            .expect("entry", json!({"variant": "ultimate"}));
        peer
    };
    let [mut ann, _bob] = ["ann", "bob"].map(|name| join(&server, name));
    host.send("begin", json!({"tournament": code}));
    ann.expect("start", json!({"variant": "ultimate"}));

    let server = server.crash("");
    let players = ["ann", "bob"].map(|name| {
        let mut peer = join(&server, name);
        thread::spawn(move || [play_first_legal(&mut peer), play_first_legal(&mut peer)])
    });
    let [results, _] = players.map(|player| player.join().unwrap());
    let games = results.map(|result| json!({"moves": result["moves"], "reason": result["reason"]}));
    let reported = report(&server, code.as_str().unwrap());
    let expected = json!({"variant": "ultimate", "status": "finished", "games": games});
    assert!(holds(&reported, &expected), "{reported}");
}

#[test]
fn pruning_and_forgetting_keep_the_variants_apart() {
    let server = Server::start("");
    let mut ann = server.ultimate_member("ann");
    for (game, variant) in (1..=6).zip(["ultimate", "classic"].iter().cycle()) {
        ann.send("seek", json!({"variant": variant, "house": "first", "me": 1}));
        ann.send("resign", json!({"game": game}));
        while ann.receive().unwrap()["type"] != "game_over" {}
    }
    server.process.kill();
    server.status();
    let site = &server.site;
    site.database().execute("UPDATE games SET started_at = 0 WHERE id IN (3, 5, 6)", []).unwrap();
    site.run("prune --before 2000-01-01");
    site.run("forget ann");

    let server = server.crash("");
    let mut bob = server.ultimate_member("bob");
    for name in ["guest-1", "house-first"] {
        assert_eq!(bob.listed_games(json!({"player": name, "variant": "ultimate"})), [1]);
        assert_eq!(bob.listed_games(json!({"player": name})), [4, 2]);
    }
    bob.send("leaderboard", json!({"variant": "ultimate"}));
    bob.expect("leaderboard", json!({"players": [{"name": "house-first", "wins": 3}]}));
}
