//! Two friends through rematches, reloads and restarts, and a third who watches.

use serde_json::json;

use crate::support::{Peer, Server, pair, play_in_turn, token_of};

/// Ann has beaten bob in game 1, in the room `secret`.
fn after_one_game(server: &Server) -> (Peer, Peer) {
    let (mut ann, mut bob) = (server.person("ann"), server.person("bob"));
    pair(&mut ann, &mut bob);
    play_in_turn(&mut ann, &mut bob, "A1 B1 A2 B2 A3");
    for friend in [&mut ann, &mut bob] {
        friend.expect("game_over", json!({"score": [1, 0]}));
    }
    (ann, bob)
}

#[test]
fn both_see_one_score_through_a_rematch_a_rename_and_a_restart() {
    let server = Server::start("");
    let (mut ann, mut bob) = after_one_game(&server);
    ann.send("rematch", json!({"game": 1}));
    bob.expect("opponent", json!({"status": "wants_rematch"}));
    bob.send("rematch", json!({"game": 1})).expect("start", json!({"me": 1, "score": [0, 1]}));
    ann.expect("start", json!({"me": 2, "score": [0, 1]}));
    play_in_turn(&mut bob, &mut ann, "B2 A1 A2 C2 B1 B3 C3 C1 A3");
    for friend in [&mut ann, &mut bob] {
        friend.expect("game_over", json!({"reason": "board_full", "score": [0.5, 1.5]}));
    }
    ann.send("rename", json!({"name": "ANN"})).expect("renamed", json!({}));

    let server = server.crash("");
    let (mut ann, mut bob) = (server.person("ann"), server.person("bob"));
    ann.send("seek", json!({"room": "Secret"})).expect("waiting", json!({}));
    ann.expect("occupied", json!({"game": 2, "me": 2}));
    bob.expect("opponent", json!({"game": 2, "status": "wants_rematch"}));
    bob.send("seek", json!({"room": "secret"}));
    ann.expect("start", json!({"me": 1, "score": [1.5, 0.5]}));
    bob.expect("start", json!({"me": 2, "score": [1.5, 0.5]}));
}

#[test]
fn another_room_starts_another_series() {
    let server = Server::start("");
    let (mut ann, mut bob) = after_one_game(&server);
    ann.send("seek", json!({"room": "other"})).expect("waiting", json!({}));
    bob.expect("opponent", json!({"status": "left"}));
    bob.send("seek", json!({"room": "other"})).expect("start", json!({"score": [0, 0]}));
}

#[test]
fn a_guest_or_two_bots_make_no_series() {
    let server = Server::start("");
    for (mut x, mut o) in
        [(server.person("ann"), server.guest()), (server.member("bob"), server.member("cy"))]
    {
        let game = pair(&mut x, &mut o);
        let result = o.send("resign", json!({"game": game})).expect("game_over", json!({}));
        assert_eq!(result.get("score"), None);
    }
}

#[test]
fn a_request_waits_in_the_inbox_of_a_friend_who_has_reloaded() {
    let server = Server::start("");
    let (mut ann, bob) = after_one_game(&server);
    drop(bob);
    ann.expect("opponent", json!({"status": "left"}));
    ann.send("rematch", json!({"game": 1, "wait": true}));
    ann.expect("opponent", json!({"status": "left"}));

    let mut bob = server.person("bob");
    bob.expect("opponent", json!({"game": 1, "status": "wants_rematch"}));
    ann.expect("opponent", json!({"game": 1, "status": "back"}));
    let rematches = json!([{"game": 1, "me": 2, "name": "ann"}]);
    bob.send("inbox", json!({})).expect("inbox", json!({"rematches": rematches}));
    bob.send("rematch", json!({"game": 1})).expect("start", json!({"score": [0, 1]}));
}

#[test]
fn a_third_visitor_watches_and_is_led_to_the_next_game() {
    let server = Server::start("");
    let (mut ann, mut bob) = after_one_game(&server);
    let mut cy = server.person("cy");
    cy.send("seek", json!({"room": "secret"})).expect("waiting", json!({}));
    assert_eq!(cy.expect("occupied", json!({"game": 1})).get("me"), None);
    cy.send("watch", json!({"game": 1})).expect("position", json!({}));
    cy.expect("game_over", json!({"score": [1, 0]}));

    ann.send("seek", json!({"room": "secret"})).expect("waiting", json!({}));
    bob.send("seek", json!({"room": "secret"}));
    cy.expect("next_game", json!({"game": 2}));
    cy.send("watch", json!({"game": 2})).expect("position", json!({"score": [0, 1]}));
}

#[test]
fn only_its_own_name_replaces_a_connection_and_its_seeks_end() {
    let server = Server::start("");
    let mut dead = server.greet(json!({"name": "ann", "token": token_of("ann")}));
    let id = dead.expect("welcome", json!({}))["connection_id"].clone();
    dead.send("seek", json!({})).expect("waiting", json!({}));
    let replace =
        |name| server.greet(json!({"name": name, "token": token_of(name), "replaces": id}));

    let mut eve = replace("eve");
    eve.expect("welcome", json!({}));
    dead.is_quiet();
    replace("ann").expect("welcome", json!({}));
    dead.refused("replaced").is_closed();
    eve.send("seek", json!({})).expect("waiting", json!({}));
}

#[test]
fn the_welcome_lists_what_the_server_can_do() {
    let server = Server::start("");
    let welcome = server.greet(json!({})).expect("welcome", json!({}));
    for feature in ["clock", "opponent", "rename", "series"] {
        assert!(welcome["features"].as_array().unwrap().contains(&json!(feature)), "{feature}");
    }
}
