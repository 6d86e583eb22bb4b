//! What a client makes of a welcome, from this release's server or an older one.

use serde_json::json;

use crate::mock_server::MockServer;
use crate::support::Home;

#[test]
fn a_flag_that_needs_a_newer_server_says_so() {
    let home = Home::new();
    for (args, flag) in [
        ("--human --clock 3s", "--clock"),
        ("--bot --vs first --clock 3s", "--clock"),
        ("--human --vs bob", "--vs"),
        ("--bot --stay --at-once 2", "--at-once"),
    ] {
        let server = MockServer::start();
        let client = server.client(&home, args);
        let _connection = server.greet(json!({}));
        client.exit().with_status(1).complained(&format!("too old for {flag}"));
    }
}

#[test]
fn a_server_that_comes_back_older_is_too_old_as_well() {
    let server = MockServer::start();
    let home = Home::new();
    let bot = server.client(&home, "--bot --stay --clock 1s");
    let (mut first, _) = server.greet(json!({"features": ["clock"]}));
    assert_eq!(first.next("seek")["move_ms"], 1_000);
    drop(first);
    let _second = server.greet(json!({}));
    bot.exit().with_status(1).complained("too old").complained("upgrade");
}

#[test]
fn an_older_server_is_asked_for_an_ordinary_game_as_ever() {
    let server = MockServer::start();
    let home = Home::new();
    let _bot = server.client(&home, "--bot --vs first --room lab");
    let (mut connection, _) = server.greet(json!({}));
    assert_eq!(connection.next("seek"), json!({"type": "seek", "room": "lab", "house": "first"}));
}

#[test]
fn each_hello_gives_back_the_numbers_of_the_last_welcome() {
    let server = MockServer::start();
    let home = Home::new();
    let _person = server.client(&home, "--human");
    let mut expected = [json!(null), json!(null)];
    for connection_id in [11, 12, 13] {
        let (mut connection, hello) =
            server.greet(json!({"player_id": 5, "connection_id": connection_id}));
        assert_eq!([hello["player_id"].clone(), hello["replaces"].clone()], expected);
        connection.next("seek");
        expected = [json!(5), json!(connection_id)];
    }
}
