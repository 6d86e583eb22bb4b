//! Clients that are too many, too quiet or too deaf.

use std::io::{BufRead, Read};
use std::net::Shutdown;

use serde_json::json;

use crate::support::{Server, Site, pair};

#[test]
fn a_connection_that_does_not_greet_is_closed() {
    let server = Server::start("--hello-time 50ms");
    for opening in ["", "GE", "{\"type\":"] {
        let mut peer = server.connect();
        peer.raw(opening);
        peer.refused("limit").is_closed();
    }
    let mut browser = server.connect();
    browser.raw("GET / HT");
    assert_eq!(browser.socket.read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_full_server_says_so_and_recovers() {
    let server = Server::start("--max-connections 2");
    let mut first = server.guest();
    let _second = server.guest();
    server.greet(json!({})).refused("limit").is_closed();
    let mut browser = server.connect();
    browser.raw("GET / HTTP/1.1\r\nHost: x\r\n\r\n");
    assert!(browser.socket.lines().next().unwrap().unwrap().contains("503"));

    first.socket.get_ref().shutdown(Shutdown::Write).unwrap();
    first.is_closed();
    assert!(is_welcome_soon(&server));
    assert_eq!(server.site.log().matches("--max-connections").count(), 1);
}

#[test]
fn an_address_has_its_share_of_connections() {
    let server = Server::start("--max-connections-per-address 2");
    let first = server.guest();
    let _second = server.guest();
    server.greet(json!({})).refused("limit").is_closed();
    drop(first);
    assert!(is_welcome_soon(&server));
}

#[test]
fn an_address_has_its_share_of_games_on_all_its_connections() {
    let server = Server::start("--max-games-per-minute 2");
    let seek = json!({"house": "first", "me": 1});
    for _ in 0..2 {
        server.guest().send("seek", seek.clone()).expect("start", json!({}));
    }
    server.guest().send("seek", seek).refused("limit").is_quiet();
}

#[test]
#[cfg(unix)]
fn the_server_outlives_running_out_of_descriptors() {
    let site = Site::new();
    let server = site.start_by(&mut site.shell("ulimit -n 40; exec \"$server\""));
    let mut x = server.member("ann");
    let mut o = server.member("bob");
    let crowd: Vec<_> = (0..100).map(|_| server.connect()).collect();
    pair(&mut x, &mut o);
    o.send("games", json!({"live": true})).expect("games", json!({"games": [{"game": 1}]}));
    drop(crowd);
    assert!(is_welcome_soon(&server));
}

#[test]
fn a_client_that_does_not_read_is_closed_and_holds_up_nobody() {
    let server = Server::start("");
    let mut x = server.guest();
    let mut deaf = server.guest();
    pair(&mut x, &mut deaf);
    x.expect("invitation", json!({}));
    // Each is answered with about 100 bytes, which in all is more than the system buffers.
    deaf.raw("?\n".repeat(300_000));
    x.expect("game_over", json!({"reason": "disconnected"}));

    let last = deaf.socket.lines().last().unwrap().unwrap();
    assert!(last.contains(r#""code":"limit""#), "{last}");
}

/// A place is free a moment after its connection has closed.
fn is_welcome_soon(server: &Server) -> bool {
    (0..10_000)
        .any(|_| server.greet(json!({})).receive().is_some_and(|reply| reply["type"] == "welcome"))
}
