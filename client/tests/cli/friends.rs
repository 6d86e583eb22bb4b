//! Series, rooms, clocks and named opponents.

use serde_json::{Value, json};

#[cfg(unix)]
use crate::pty::{Terminal, command};
use crate::server::{Peer, TestServer};
use crate::support::Home;

fn person(server: &TestServer, name: &str) -> Peer {
    server.peer(json!({"name": name, "kind": "human", "token": name.repeat(16)}))
}

/// Seeks with the fields of `seek`, and resigns the game that starts. Returns its number.
fn resigns_a_game(peer: &mut Peer, mut seek: Value) -> Value {
    seek["type"] = json!("seek");
    peer.send(&seek);
    let game = peer.next("start")["game"].clone();
    peer.send(&json!({"type": "resign", "game": game}));
    peer.next("game_over");
    game
}

#[test]
fn a_clock_holds_for_both_sides() {
    let server = TestServer::start("");
    let home = Home::new();
    let _ada = server.client(&home, "--human --room lab --as o --clock 7s");
    let mut bob = person(&server, "bob");
    bob.send(&json!({"type": "seek", "room": "lab"}));
    assert_eq!(bob.next("start")["opponent_ms"], 7_000);
}

#[test]
#[cfg(unix)]
fn a_clock_also_holds_against_the_house_from_the_waiting_screen() {
    let server = TestServer::start("");
    let home = Home::new();
    let mut ada = Terminal::run(command(&server, &home, "--human --as x --clock 100ms"));
    ada.shows(&["Play the house now"]).types("\r").shows(&["house-careful", "You lose"]);
}

#[test]
#[cfg(unix)]
fn a_named_opponent_is_waited_for_past_a_stranger() {
    let server = TestServer::start("");
    let home = Home::new();
    let mut stranger = person(&server, "eve");
    stranger.send(&json!({"type": "seek"}));
    stranger.next("waiting");
    let mut ada = Terminal::run(command(&server, &home, "--human --plain --vs BOB"));
    ada.shows(&["Waiting for the player BOB", "careful"]);

    let mut bob = person(&server, "bob");
    bob.send(&json!({"type": "seek", "opponent": "ada"}));
    ada.shows(&["against bob"]);
    bob.send(&json!({"type": "rename", "name": "robert"}));
    ada.shows(&["bob is now called robert."]);
}

#[test]
fn a_script_is_told_the_score_beside_its_output_and_the_house_keeps_the_series() {
    let server = TestServer::start("");
    let home = Home::new();
    let ada = server.client(&home, "--human --as x --vs first").types("a1\nb1\nc1\ny\nresign\nn\n");
    let run = ada.exit().with_status(0).said(&["X wins", "are O", "X wins: O resigned"]);
    assert!(!run.stdout.contains("Score"));
    run.complained("Score: you 1, house-first 0.").complained("Score: you 1, house-first 1.");
}

#[test]
fn a_script_ends_when_its_friend_leaves() {
    let server = TestServer::start("");
    let home = Home::new();
    let ada = server.client(&home, "--human --as o").types("y\n");
    let mut bob = person(&server, "bob");
    resigns_a_game(&mut bob, json!({}));
    assert_eq!(bob.next("opponent")["status"], "wants_rematch");
    drop(bob);
    ada.exit().with_status(0).complained("Your opponent has left, or the offer");
}

#[test]
#[cfg(unix)]
fn a_typed_offer_stands_through_a_friends_reload_and_a_restart() {
    let mut server = TestServer::start("");
    let home = Home::new();
    let mut ada = Terminal::run(command(&server, &home, "--human --plain --room lab --as o"));
    let game = resigns_a_game(&mut person(&server, "bob"), json!({"room": "lab"}));
    ada.shows(&["Score: you 1, bob 0.", "Rematch?"]).types("y\r").shows(&["Your offer stands"]);
    server.stop();
    server.start_again();

    let mut bob = person(&server, "bob");
    assert_eq!(bob.next("opponent")["status"], "wants_rematch");
    bob.send(&json!({"type": "rematch", "game": game}));
    assert_eq!(bob.next("start")["score"], json!([1, 0]));
    ada.shows(&["Game 2: you, ada, are X"]);
}

#[test]
#[cfg(unix)]
fn a_friend_who_asked_meanwhile_is_played_from_the_waiting_screen() {
    let server = TestServer::start("");
    let home = Home::new();
    let earlier = server.client(&home, "--human --as o");
    let mut bob = person(&server, "bob");
    let game = resigns_a_game(&mut bob, json!({}));
    earlier.finish().with_status(0);
    bob.send(&json!({"type": "rematch", "game": game, "wait": true}));

    let mut ada = Terminal::run(command(&server, &home, "--human"));
    ada.shows(&["bob wants a rematch"]).types("p").shows(&["game 2", "score 1"]);
}

#[test]
#[cfg(unix)]
fn a_third_visitor_follows_the_friends_games_and_gets_the_seat_of_one_who_goes() {
    let server = TestServer::start("");
    let home = Home::new();
    let seek = json!({"type": "seek", "room": "lab"});
    let mut bob = person(&server, "bob");
    let mut cy = person(&server, "cy");
    cy.send(&seek);
    resigns_a_game(&mut bob, seek.clone());

    let mut ada = Terminal::run(command(&server, &home, "--human --room lab"));
    ada.shows(&["watching game 1", "cy wins", "Your game starts"]);
    let mut di =
        Terminal::run(command(&server, &home, "--human --plain --name di --room lab --vs eve"));
    di.shows(&["have this room", "ttt-client watch 1"]);

    cy.send(&seek);
    bob.send(&seek);
    ada.shows(&["watching game 2", "playing", "score 1"]);
    bob.send(&json!({"type": "resign", "game": 2}));
    ada.shows(&["cy wins"]);
    bob.send(&json!({"type": "cancel"}));
    bob.next("cancelled");
    cy.send(&seek);
    ada.shows(&["game 3", "give up"]);
}

#[test]
fn a_full_bot_turns_a_rematch_down_at_once_and_serves_on() {
    let server = TestServer::start("");
    let home = Home::new();
    let _bot = server.client(&home, "--bot --name rex --stay --at-once 1");
    let challenge = json!({"type": "seek", "opponent": "rex", "me": 1});
    let mut bob = person(&server, "bob");
    let first = resigns_a_game(&mut bob, challenge.clone());
    let mut cy = person(&server, "cy");
    cy.send(&challenge);
    let second = cy.next("start")["game"].clone();

    bob.send(&json!({"type": "rematch", "game": first, "wait": true}));
    assert_eq!(bob.next("opponent")["status"], "left");
    bob.send(&challenge);
    bob.next("waiting");
    cy.send(&json!({"type": "resign", "game": second}));
    assert_eq!(bob.next("start")["game"], 3);
}

#[test]
#[cfg(unix)]
fn a_friends_request_can_be_accepted_after_another_opponent_has_left() {
    let (server, home) = (TestServer::start(""), Home::new());
    let earlier = server.client(&home, "--human --as o").types("n\n");
    let mut bob = person(&server, "bob");
    resigns_a_game(&mut bob, json!({}));
    earlier.exit().with_status(0);

    let mut ada = Terminal::run(command(&server, &home, "--human --plain --as o"));
    let mut guest = server.peer(json!({}));
    guest.send(&json!({"type": "seek"}));
    ada.shows(&["against guest"]);
    bob.send(&json!({"type": "rematch", "game": 1, "wait": true}));
    ada.shows(&["bob wants a rematch"]);
    drop(guest);
    ada.shows(&["O wins: X left"]).types("accept\n").shows(&["against bob"]);
}
