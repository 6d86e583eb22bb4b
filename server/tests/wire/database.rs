//! What is in the file, and what must never be done to one.

use std::fs;

use rusqlite::Connection;
use serde_json::json;

use crate::support::{Server, Site, pair, play_in_turn};

/// The file was written by the first release, and every later one must open it whole.
#[test]
fn a_database_of_format_1_opens() {
    let site = Site::new();
    fs::write(site.file("ttt.db"), include_bytes!("format-1.db")).unwrap();
    let server = site.start("");
    server.greet(json!({"name": "ZOË"})).refused("name_taken");
    server.greet(json!({})).expect("welcome", json!({"name": "guest-2"}));

    let mut zoe = server.member("Zoë");
    let mut bob = server.member("bob");
    let games = json!([
        {"game": 4, "o": {"name": "guest-1"}, "moves": [], "winner": null, "reason": "aborted"},
        {"game": 2, "o": {"name": "house-first"}, "moves": ["B2", "A3"], "winner": 2, "reason": "resigned"},
        {
            "game": 1, "x": {"name": "Zoë", "kind": "human"}, "o": {"name": "bob", "kind": "bot"},
            "moves": ["A1", "B1", "A2", "B2", "A3"], "winner": 1, "reason": "three_in_a_row",
        },
    ]);
    zoe.send("games", json!({"player": "zoë"})).expect("games", json!({"games": games}));
    let players = json!([
        {"name": "house-first", "rating": 1732, "deviation": 287, "wins": 1},
        {"name": "Zoë", "rating": 1497, "deviation": 256, "wins": 1, "draws": 0, "losses": 1},
        {"name": "bob", "rating": 1338, "deviation": 290, "losses": 1},
    ]);
    zoe.send("leaderboard", json!({})).expect("leaderboard", json!({"players": players}));

    let board = json!([[0, 0, 0], [0, 1, 0], [2, 0, 0]]);
    zoe.send("resume", json!({"game": 3, "me": 1})).expect("start", json!({"board": board}));
    bob.send("resume", json!({"game": 3, "me": 2})).expect("start", json!({"board": board}));
    bob.send("seek", json!({"house": "first"})).expect("start", json!({"game": 5}));
}

#[test]
fn a_file_that_is_not_ours_or_is_newer_is_left_as_it_is() {
    let with_sql = |start: &[u8], sql| {
        let site = Site::new();
        fs::write(site.file("made"), start).unwrap();
        Connection::open(site.file("made")).unwrap().execute_batch(sql).unwrap();
        fs::read(site.file("made")).unwrap()
    };
    for (bytes, why) in [
        (b"my thesis\n".repeat(100), "not a ttt database"),
        (b"x".to_vec(), "not a ttt database"),
        (with_sql(b"", "CREATE TABLE games (id)"), "not a ttt database"),
        (with_sql(b"", "PRAGMA journal_mode = WAL; PRAGMA user_version = 1"), "not a ttt database"),
        (with_sql(include_bytes!("format-1.db"), "PRAGMA user_version = 99"), "upgrade"),
    ] {
        let site = Site::new();
        fs::write(site.file("ttt.db"), &bytes).unwrap();
        let (status, said) = site.fail("");
        assert!(status == 1 && said.contains("ttt.db") && said.contains(why), "{said}");
        assert!(fs::read(site.file("ttt.db")).unwrap() == bytes, "it was changed");
    }
}

#[test]
fn a_row_that_cannot_be_read_is_an_error_for_whoever_needs_it() {
    let site = Site::new();
    fs::write(site.file("ttt.db"), include_bytes!("format-1.db")).unwrap();
    let damage = "UPDATE games SET moves = 55 WHERE id = 1;
                  INSERT INTO players (id, name, key) VALUES (99, '', 'eve');
                  INSERT INTO standings VALUES (99, 1500, 350, 0.06, 0, 0, 0, 0, NULL);";
    Connection::open(site.file("ttt.db")).unwrap().execute_batch(damage).unwrap();

    let server = site.start("");
    server.greet(json!({"name": "eve"})).refused("internal").is_closed();
    let mut bob = server.member("bob");
    bob.send("watch", json!({"game": 1})).refused("internal");
    bob.send("resume", json!({"game": 1, "me": 2})).refused("internal");
    bob.send("games", json!({})).refused("internal");
    bob.send("watch", json!({"game": 2})).expect("position", json!({}));
}

#[test]
fn a_backup_of_a_running_server_is_a_database() {
    let server = Server::start("");
    let mut x = server.member("ann");
    let mut o = server.member("bob");
    pair(&mut x, &mut o);
    play_in_turn(&mut x, &mut o, "A1 B1 A2 B2 A3");
    x.expect("game_over", json!({}));

    let db = Connection::open(server.site.file("ttt.db")).unwrap();
    let backup = Site::new();
    db.execute("VACUUM INTO ?", [backup.file("ttt.db").to_str()]).unwrap();
    let restored = backup.start("");
    restored
        .member("ann")
        .send("games", json!({}))
        .expect("games", json!({"games": [{"winner": 1}]}));
}

#[test]
fn a_made_up_name_is_never_used_twice() {
    let server = Server::start("");
    server.greet(json!({})).expect("welcome", json!({"name": "guest-1"}));
    server.crash("").greet(json!({})).expect("welcome", json!({"name": "guest-2"}));
}
