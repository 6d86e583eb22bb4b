//! A claimed name changes, and is found again by its number.

use serde_json::json;

use crate::support::{Server, Site, pair, play_in_turn, token_of};

#[test]
fn a_new_name_keeps_the_token_the_rating_and_the_games() {
    let server = Server::start("");
    let (mut koala, mut bob) = (server.member("koala"), server.member("bob"));
    pair(&mut koala, &mut bob);
    play_in_turn(&mut koala, &mut bob, "A1 B1 A2 B2 A3");
    koala.expect("game_over", json!({}));
    for name in ["ada", "Ada"] {
        koala.send("rename", json!({"name": name})).expect("renamed", json!({"name": name}));
    }

    let server = server.crash("");
    let mut ada = server.greet(json!({"name": "ADA", "token": token_of("koala")}));
    ada.expect("welcome", json!({"name": "Ada"}));
    let games = json!([{"x": {"name": "Ada", "rating": 1662}}]);
    ada.send("games", json!({"player": "ada"})).expect("games", json!({"games": games}));
    let mut heir = server.greet(json!({"name": "koala", "token": token_of("an heir")}));
    heir.expect("welcome", json!({}));
    assert!(heir.listed_games(json!({"player": "koala"})).is_empty());
}

#[test]
fn a_refused_name_leaves_the_connection_open() {
    let server = Server::start("");
    let mut ann = server.member("ann");
    server.member("bob");
    for (name, code) in [
        ("BOB", "name_taken"),
        ("b\u{200B}ob", "name_taken"),
        ("guest-9", "bad_name"),
        ("\u{200B}", "bad_name"),
        (" ", "bad_name"),
    ] {
        ann.send("rename", json!({"name": name, "request_id": 3}));
        ann.expect("error", json!({"code": code, "request_id": 3}));
    }
    server.guest().send("rename", json!({"name": "cy"})).refused("not_allowed").is_quiet();
}

#[test]
fn a_freed_name_with_a_rating_is_not_taken_by_renaming() {
    let site = Site::of_format_1("");
    site.run("free bob");
    let server = site.start("");
    server.member("Zoë").send("rename", json!({"name": "bob"})).refused("name_taken");
}

#[test]
fn people_at_the_board_hear_of_a_new_name_and_bots_do_not() {
    let server = Server::start("");
    let [mut ann, mut bob, mut fan] = ["ann", "bob", "fan"].map(|name| server.person(name));
    let mut bot = server.guest();
    pair(&mut ann, &mut bob);
    for watcher in [&mut fan, &mut bot] {
        watcher.send("watch", json!({"game": 1})).expect("position", json!({}));
    }
    ann.send("rename", json!({"name": "Ada"}));
    bob.expect("opponent", json!({"game": 1, "status": "renamed", "name": "Ada"}));
    fan.expect("position", json!({"x": {"name": "Ada"}}));
    bot.is_quiet();
}

#[test]
fn another_device_finds_the_name_by_its_number() {
    let server = Server::start("");
    let token = token_of("ann");
    let mut laptop = server.greet(json!({"name": "ann", "token": token}));
    let id = laptop.expect("welcome", json!({}))["player_id"].clone();
    laptop.send("rename", json!({"name": "Ada"})).expect("renamed", json!({}));

    let server = server.crash("");
    for name in [Some("ann"), None] {
        let mut phone = server.greet(json!({"name": name, "player_id": id, "token": token}));
        phone.expect("welcome", json!({"name": "Ada", "player_id": id}));
    }
    for (id, token) in [(id, token_of("eve")), (json!(u64::MAX), token)] {
        server.greet(json!({"player_id": id, "token": token})).refused("not_allowed").is_closed();
    }
}
