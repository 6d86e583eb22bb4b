//! Bytes, lines and greetings.

use std::net::Shutdown;

use serde_json::json;

use crate::support::{Server, pair, token_of};

#[test]
fn lines_are_read_however_they_arrive() {
    let server = Server::start("");
    let mut peer = server.connect();
    for byte in "\u{feff}{\"name\":\"Zoë\",\"protocol\":1,\"type\":\"hello\"}\r\n\r\n".bytes() {
        peer.raw([byte]);
    }
    peer.expect("welcome", json!({"name": "Zoë"}));

    peer.raw("{\"type\":\"ping\"}\n\n{\"type\":\"games\"}\n{\"type\":\"cancel\"}");
    peer.socket.get_ref().shutdown(Shutdown::Write).unwrap();
    for owed in ["pong", "games", "cancelled"] {
        peer.expect(owed, json!({}));
    }
    peer.is_closed();
}

#[test]
fn bad_lines_harm_no_game() {
    let server = Server::start("");
    let mut x = server.guest();
    let mut o = server.guest();
    pair(&mut x, &mut o);
    let second_hello = br#"{"type":"hello","protocol":1}"#;
    for line in
        [&b"hi"[..], b"{}", b"\xff", b"null", &[b'['; 4_000], b"GET / HTTP/1.1", second_hello]
    {
        o.raw([line, b"\n"].concat());
        o.refused("bad_message");
    }
    x.play("B2");
    o.expect("invitation", json!({}));
}

#[test]
fn a_first_line_that_only_begins_like_http_is_the_wires() {
    let server = Server::start("");
    for line in ["G\n", "GETTING\n", "hi\n"] {
        let mut peer = server.connect();
        peer.raw(line);
        peer.refused("bad_message").send("games", json!({})).refused("hello_first").is_quiet();
    }
}

#[test]
fn a_refused_greeting_says_why_and_closes() {
    let server = Server::start("");
    server.member("Zoë");
    for (hello, code) in [
        (json!({"protocol": 2}), "unsupported_protocol"),
        (json!({"protocol": 2, "name": {"first": "ann"}}), "unsupported_protocol"),
        (json!({"protocol": "1"}), "bad_message"),
        (json!({"name": 7}), "bad_message"),
        (json!({"name": "a\u{1b}[2J"}), "bad_name"),
        (json!({"name": "HOUSE-cat"}), "bad_name"),
        (json!({"kind": "alien"}), "bad_message"),
        (json!({"name": "ann", "token": "short"}), "bad_message"),
        (json!({"token": token_of("nobody")}), "bad_message"),
        (json!({"name": "ZOË"}), "name_taken"),
        (json!({"name": "Zoe\u{308}", "token": token_of("eve")}), "name_taken"),
    ] {
        server.greet(hello).refused(code).is_closed();
    }
}

#[test]
fn the_error_for_a_long_line_is_not_lost_to_a_reset() {
    let server = Server::start("");
    for length in [8_193, 5_000_000] {
        let mut peer = server.guest();
        peer.raw(vec![b'x'; length]);
        peer.refused("too_long").is_closed();
    }
}
