//! The operator's commands.

use std::fs;

use serde_json::json;

use crate::support::{Server, Site, pair, play_in_turn, token_of};

const WRITERS: [&str; 3] = ["free bob", "forget bob", "prune --before 2999-01-01"];

#[track_caller]
fn assert_is_sound(site: &Site) {
    let db = site.database();
    assert_eq!(db.query_one("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()));
    assert!(!db.prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap());
}

#[test]
fn no_command_creates_a_database() {
    for command in WRITERS.into_iter().chain(["backup copy.db"]) {
        let site = Site::new();
        let (status, said) = site.fail(&format!("{command} --db mistyped.db"));
        assert!(status == 1 && said.contains("mistyped.db") && said.contains("--db"), "{said}");
        assert_eq!(fs::read_dir(site.file("")).unwrap().count(), 1, "only the log is there");
    }
}

#[test]
fn those_that_write_refuse_while_a_server_runs() {
    let server = Site::of_format_1("").start("");
    for command in WRITERS {
        let (status, said) = server.site.fail(command);
        assert!(status == 1 && said.contains("stop that one"), "{said}");
    }
    assert_eq!(server.member("bob").listed_games(json!({})), [4, 2, 1]);
}

#[test]
fn a_backup_of_a_running_server_is_whole_and_replaces_no_file() {
    let server = Server::start("");
    let (mut x, mut o) = (server.member("ann"), server.member("bob"));
    pair(&mut x, &mut o);
    play_in_turn(&mut x, &mut o, "A1 B1 A2 B2 A3");
    x.expect("game_over", json!({}));

    assert!(server.site.run("backup copy.db").contains("1 game"));
    let (status, said) = server.site.fail("backup ttt.db");
    assert!(status == 1 && said.contains("exists already"), "{said}");
    let restored = server.site.start("--db copy.db");
    assert_eq!(restored.member("ann").listed_games(json!({"player": "ann"})), [1]);
}

#[test]
fn a_freed_name_goes_to_the_next_token_with_its_rating() {
    let site = Site::of_format_1("");
    assert!(site.run("free BOB").contains("is free"));
    assert!(site.fail("free bobby").1.contains("no name bobby"));
    assert_is_sound(&site);

    let server = site.start("");
    let mut bob = server.greet(json!({"name": "bob", "token": token_of("a new phone")}));
    bob.expect("welcome", json!({"seats": [{"game": 3}]}));
    assert_eq!(bob.ranked_names(), ["house-first", "Zoë", "bob"]);
    server.greet(json!({"name": "bob", "token": token_of("bob")})).refused("name_taken");
}

#[test]
fn a_forgotten_name_is_nowhere_and_its_opponents_keep_their_games() {
    let site = Site::of_format_1("");
    assert!(site.run("forget zoë").contains("4 games"));
    assert_is_sound(&site);
    let bytes = fs::read(site.file("ttt.db")).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).to_lowercase().contains("zoë"));

    let server = site.start("");
    let mut bob = server.member("bob");
    assert_eq!(bob.ranked_names(), ["house-first", "bob"]);
    let games = json!([{"game": 3, "reason": "aborted"}, {"game": 1, "x": {"name": "guest-2"}}]);
    bob.send("games", json!({"player": "bob"})).expect("games", json!({"games": games}));
    server.greet(json!({})).expect("welcome", json!({"name": "guest-3"}));
}

#[test]
fn pruning_keeps_newer_games_running_games_ratings_and_numbers() {
    let site = Site::of_format_1(
        "UPDATE games SET started_at = 0 WHERE id != 2; UPDATE games SET reason = 7 WHERE id = 4",
    );
    assert_eq!(site.fail("prune --before yesterday").0, 2);
    assert!(site.run("prune --before 2000-01-01").contains("2 games"));
    assert_is_sound(&site);

    let server = site.start("");
    let mut zoe = server.member("Zoë");
    assert_eq!(zoe.listed_games(json!({"player": "Zoë"})), [2]);
    assert_eq!(zoe.listed_games(json!({"live": true})), [3]);
    assert_eq!(zoe.ranked_names(), ["house-first", "Zoë", "bob"]);
    zoe.send("watch", json!({"game": 4})).refused("unknown_game");
    zoe.send("seek", json!({"house": "first"})).expect("start", json!({"game": 5}));
}
