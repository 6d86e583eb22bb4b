//! HTTP, WebSocket and TLS on the game's port.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use serde_json::{Value, json};
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tungstenite::client::ClientRequestBuilder;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::support::{Server, Site, pair};

fn socket(server: &Server) -> TcpStream {
    server.connect().socket.into_inner()
}

fn get(mut stream: impl Read + Write, path: &str) -> String {
    write!(stream, "GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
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
    assert!(get(socket(&server), "/").starts_with("HTTP/1.1 200"));
    x.is_quiet();

    assert!(get(socket(&server), "/healthz").starts_with("HTTP/1.1 200"));
    assert!(get(socket(&server), "/../Cargo.toml").starts_with("HTTP/1.1 404"));
    let metrics = get(socket(&server), "/metrics");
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
fn pongs_that_nobody_reads_do_not_pile_up() {
    // Several times what the system's buffers hold.
    const PINGS: usize = 250_000;
    let server = Server::start("");
    let mut page = upgrade(socket(&server), "http://ttt.example:1").unwrap();
    // A whole ping frame, masked with zeros, of the greatest length.
    let ping = [&[0x89, 0xfd, 0, 0, 0, 0][..], &[0; 125]].concat();
    page.get_mut().write_all(&ping.repeat(PINGS)).unwrap();
    page.close(None).unwrap();
    let pongs = std::iter::from_fn(|| page.read().ok()).filter(Message::is_pong).count();
    assert!((1..PINGS).contains(&pongs), "{pongs}");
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
    assert!(get(socket(&server), "/healthz").contains("https://"));
}
