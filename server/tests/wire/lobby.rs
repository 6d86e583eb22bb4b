//! Who is paired with whom.

use std::collections::HashSet;
use std::net::Shutdown;

use serde_json::{Value, json};

use crate::support::{Peer, Server};

fn waiting(server: &Server, name: &str, seek: Value) -> Peer {
    let mut peer = server.member(name);
    peer.send("seek", seek).expect("waiting", json!({}));
    peer
}

/// The name of whom this seek is paired with at once.
fn opponent(server: &Server, seek: Value) -> Value {
    server.member("newcomer").send("seek", seek).expect("start", json!({}))["opponent"]["name"]
        .clone()
}

#[test]
fn seeks_that_do_not_fit_wait() {
    for (a, b) in [
        (json!({"room": "a"}), json!({"room": "b"})),
        (json!({"room": "a"}), json!({"room": " "})),
        (json!({"me": 1}), json!({"me": 1})),
        (json!({"standby": true}), json!({"standby": true})),
    ] {
        let server = Server::start("--db :memory:");
        let mut first = waiting(&server, "ann", a);
        waiting(&server, "bob", b).is_quiet();
        first.is_quiet();
    }
}

#[test]
fn a_connection_does_not_meet_itself_but_a_name_may() {
    let server = Server::start("");
    let mut ann = waiting(&server, "ann", json!({}));
    ann.send("seek", json!({})).expect("waiting", json!({}));
    server
        .member("ann")
        .send("seek", json!({}))
        .expect("start", json!({"opponent": {"name": "ann"}}));
}

#[test]
fn first_come_first_served_among_those_that_fit() {
    let server = Server::start("");
    let seeks = [("ann", json!({"me": 1})), ("bob", json!({"me": 1, "room": ""}))];
    let _peers = seeks.map(|(name, seek)| waiting(&server, name, seek));
    let _other_room = waiting(&server, "cy", json!({"room": "Ｌab 3"}));
    assert_eq!(opponent(&server, json!({"room": " lab 3 "})), "cy");
    assert_eq!([(); 2].map(|()| opponent(&server, json!({}))), ["ann", "bob"]);
}

#[test]
fn standby_players_serve_those_who_wait_and_then_take_turns() {
    let server = Server::start("");
    let early = ["cy", "di"].map(|name| waiting(&server, name, json!({"me": 1})));
    let mut ann = server.member("ann");
    ann.send("seek", json!({"standby": true}));
    for mut peer in early {
        peer.expect("start", json!({"opponent": {"name": "ann"}}));
    }
    let _bob = waiting(&server, "bob", json!({"standby": true}));
    assert_eq!([(); 3].map(|()| opponent(&server, json!({}))), ["ann", "bob", "ann"]);
}

#[test]
fn sides_that_nobody_chose_are_drawn_by_lot() {
    let server = Server::start("");
    let _on_standby = waiting(&server, "ann", json!({"standby": true}));
    let side = |_| server.guest().send("seek", json!({})).expect("start", json!({}))["me"].clone();
    assert_eq!((0..50).map(side).collect::<HashSet<_>>().len(), 2);
}

#[test]
fn nobody_plays_a_ghost() {
    let server = Server::start("");
    let mut ghost = waiting(&server, "ann", json!({}));
    ghost.socket.get_ref().shutdown(Shutdown::Write).unwrap();
    ghost.is_closed();
    let mut withdrawn = waiting(&server, "bob", json!({}));
    withdrawn.send("cancel", json!({})).expect("cancelled", json!({}));

    let _again = waiting(&server, "ann", json!({}));
    assert_eq!(opponent(&server, json!({})), "ann");
    waiting(&server, "cy", json!({}));
}

#[test]
fn a_request_that_cannot_be_read_is_still_named_in_its_error() {
    let server = Server::start("");
    for kind in ["seek", "games", "dance"] {
        let request = json!({"me": 3, "limit": "all", "request_id": 7});
        server
            .guest()
            .send(kind, request)
            .expect("error", json!({"code": "bad_message", "request_id": 7}));
    }
}
