//! HTTP, WebSocket and TLS on the game's port.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use serde_json::{Value, json};
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tungstenite::client::ClientRequestBuilder;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::support::{Server, Site, get, pair};

fn socket(server: &Server) -> TcpStream {
    server.connect().socket.into_inner()
}

/// The socket, or the status that refused it.
fn upgrade<S: Read + Write>(stream: S, origin: &str) -> Result<WebSocket<S>, u16> {
    let request = ClientRequestBuilder::new("ws://ttt.example:1/ws".parse().unwrap());
    match tungstenite::client(request.with_header("Origin", origin), stream) {
        Ok((socket, _)) => Ok(socket),
        Err(HandshakeError::Failure(tungstenite::Error::Http(refusal))) => {
            Err(refusal.status().into())
        }
        Err(error) => panic!("{error}"),
    }
}

fn exchange(socket: &mut WebSocket<impl Read + Write>, text: &str) -> Value {
    socket.send(Message::text(text)).unwrap();
    socket.read().unwrap().to_text().unwrap().parse().unwrap()
}

#[test]
fn operators_see_health_and_metrics_and_a_browser_takes_no_seat() {
    let server = Server::start("");
    let mut x = server.guest();
    let mut o = server.guest();
    let game = pair(&mut x, &mut o);
    x.play("B2");
    o.play("B2");
    o.refused("illegal_move").expect("invitation", json!({}));
    o.send("resign", json!({"game": game})).expect("game_over", json!({}));

    x.expect("game_over", json!({}));
    x.send("seek", json!({})).expect("waiting", json!({}));
    assert!(server.get("/").starts_with("HTTP/1.1 200"));
    x.is_quiet();

    assert!(server.get("/healthz").starts_with("HTTP/1.1 200"));
    assert!(server.get("/../Cargo.toml").starts_with("HTTP/1.1 404"));
    let metrics = server.get("/metrics");
    for line in [
        "# TYPE ttt_connections gauge",
        "ttt_connections_refused_total 0",
        "ttt_games_running 0",
        "ttt_games_finished_total{reason=\"resigned\"} 1",
        "ttt_seeks_waiting 1",
        "# TYPE ttt_commits counter",
        "ttt_moves_total 1",
        "ttt_errors_total{code=\"illegal_move\"} 1",
    ] {
        assert!(metrics.lines().any(|own| own == line), "{line} is not in {metrics}");
    }
}

#[test]
fn a_websocket_is_a_connection_like_any_other() {
    let server = Server::start("");
    let mut rival = server.member("ann");
    rival.send("seek", json!({"me": 1})).expect("waiting", json!({}));

    let mut page = upgrade(socket(&server), "http://ttt.example:1").unwrap();
    assert_eq!(exchange(&mut page, "hi")["code"], "bad_message");
    assert_eq!(exchange(&mut page, "{\n\"type\":\"hello\",\n\"protocol\":1}")["type"], "welcome");
    assert_eq!(exchange(&mut page, r#"{"type":"seek"}"#)["opponent"]["name"], "ann");
    assert_eq!(exchange(&mut page, &"x".repeat(8_193))["code"], "too_long");
    assert!(page.read().unwrap().is_close());
}

#[test]
fn every_route_has_the_security_headers() {
    let server = Server::start("");
    let others = ["/api/listener", "/api/tournaments/AAAAAA", "/api/review", "/nowhere"];
    for path in ["/", "/ws", "/healthz", "/metrics"].into_iter().chain(others) {
        let response = server.get(path);
        for header in ["content-security-policy: ", "x-content-type-options: nosniff"] {
            assert!(response.contains(header), "{path} lacks {header}");
        }
    }
}

#[test]
fn every_labelled_series_starts_at_zero() {
    let metrics = Server::start("").get("/metrics");
    for series in
        ["ttt_errors_total{code=\"internal\"}", "ttt_games_finished_total{reason=\"aborted\"}"]
    {
        assert!(metrics.contains(&format!("{series} 0\n")), "{series} is not in {metrics}");
    }
    let count = |name| metrics.lines().filter(|line| line.starts_with(name)).count();
    // Nobody could read a count of `shutting_down`.
    assert_eq!(count("ttt_errors_total"), values_in_schema("Code") - 1);
    // Only a local game can end as `crashed`.
    assert_eq!(count("ttt_games_finished_total"), values_in_schema("Reason") - 1);
}

fn values_in_schema(name: &str) -> usize {
    let schema: Value = include_str!("../../../docs/protocol.schema.json").parse().unwrap();
    schema["$defs"][name]["oneOf"].as_array().unwrap().len()
}

#[test]
fn a_flood_of_pings_ends_its_connection() {
    const PINGS: usize = 1_000;
    let server = Server::start("");
    let mut page = upgrade(socket(&server), "http://ttt.example:1").unwrap();
    // A whole ping frame, masked with zeros.
    page.get_mut().write_all(&[0x89, 0x80, 0, 0, 0, 0].repeat(PINGS)).unwrap();
    let replies: Vec<_> = std::iter::from_fn(|| page.read().ok()).collect();
    let pongs = replies.iter().filter(|reply| reply.is_pong()).count();
    assert!((1..PINGS).contains(&pongs), "{pongs}");
}

#[test]
fn a_page_behind_a_proxy_can_learn_where_the_server_listens() {
    let server = Server::start("");
    let body = json!({"port": server.address.port(), "tls": false}).to_string();
    assert!(server.get("/api/listener").ends_with(&body));
}

#[test]
fn a_key_that_cannot_be_used_is_refused_for_its_true_cause() {
    let site = Site::new();
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    fs::write(site.file("cert.pem"), made.cert.pem()).unwrap();
    fs::write(site.file("other.pem"), rcgen::KeyPair::generate().unwrap().serialize_pem()).unwrap();
    fs::write(site.file("p521.pem"), include_str!("p521-test-key.pem")).unwrap();
    for (key, why) in [
        ("other.pem", "must be the key of --tls-cert"),
        ("p521.pem", "P-521"),
        ("cert.pem", "PEM private key"),
        ("missing.pem", "can read"),
    ] {
        let (status, said) = site.fail(&format!("--tls-cert cert.pem --tls-key {key}"));
        assert!(status == 1 && said.contains(why), "{key}: {said}");
    }
}

#[test]
fn other_sites_pages_are_kept_out() {
    let server = Server::start("");
    for origin in
        ["http://elsewhere.example:1", "http://ttt.example:2", "http://ttt.example", "null"]
    {
        assert_eq!(upgrade(socket(&server), origin).err(), Some(403), "{origin}");
    }
}

#[test]
#[expect(deprecated, reason = "the server's own provider")]
fn tls_carries_the_wire_the_page_and_its_websocket() {
    let site = Site::new();
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    fs::write(site.file("cert.pem"), made.cert.pem()).unwrap();
    fs::write(site.file("key.pem"), made.signing_key.serialize_pem()).unwrap();
    let (status, said) = site.fail("--tls-cert key.pem --tls-key cert.pem");
    assert!(status == 1 && said.contains("--tls-cert"), "{said}");

    let server = site.start("--tls-cert cert.pem --tls-key key.pem");
    let mut roots = RootCertStore::empty();
    roots.add(made.cert.der().clone()).unwrap();
    let config =
        Arc::new(ClientConfig::builder().with_root_certificates(roots).with_no_client_auth());
    let secure = || {
        let session =
            ClientConnection::new(config.clone(), "localhost".try_into().unwrap()).unwrap();
        StreamOwned::new(session, socket(&server))
    };

    let mut wire = secure();
    wire.write_all(b"{\"type\":\"ping\"}\n").unwrap();
    assert_eq!(BufReader::new(wire).lines().next().unwrap().unwrap(), r#"{"type":"pong"}"#);
    assert!(get(secure(), "/healthz").starts_with("HTTP/1.1 200"));
    let mut page = upgrade(secure(), "https://ttt.example:1").unwrap();
    assert_eq!(exchange(&mut page, r#"{"type":"ping"}"#)["type"], "pong");
    assert!(server.get("/healthz").contains("https://"));
}
