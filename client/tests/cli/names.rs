//! Names, their tokens, and TLS to keep those secret.

use std::fs;
use std::io::{self, Write};
use std::net::TcpListener;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;

use crate::server::TestServer;
use crate::support::{Client, Home};

const GAME: &str = "--bot first --vs first";
const TOKENS: &str = if cfg!(windows) { "AppData/ttt/tokens" } else { ".local/share/ttt/tokens" };

#[test]
fn clients_that_start_together_share_one_private_token() {
    let server = TestServer::start("");
    let home = Home::new();
    let port = server.address.port();
    let clients = ["127.0.0.1", "localhost"].repeat(3).into_iter();
    let clients =
        clients.map(|host| home.spawn(&format!("{GAME} --name ann --server {host}:{port}")));
    for client in clients.collect::<Vec<_>>() {
        client.finish().with_status(0);
    }
    let files: Vec<_> = fs::read_dir(home.path().join(TOKENS)).unwrap().flatten().collect();
    assert_eq!(files.len(), 1);
    #[cfg(unix)]
    assert_eq!(files[0].metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_name_that_is_taken_gets_a_number_unless_it_was_chosen() {
    let server = TestServer::start("");
    let first = Home::new();
    let second = Home::new();
    server.client(&first, GAME).finish().said(&["ada-first played"]);
    server.client(&second, GAME).finish().said(&["ada-first-2 played"]);
    let chosen = server.client(&second, &format!("{GAME} --name ADA-first")).finish();
    chosen.with_status(1).complained("--name").complained("TTT_TOKEN");
}

/// The first release kept a token as one line in a file of this name.
#[test]
fn a_kept_token_is_the_same_as_one_in_the_environment() {
    let server = TestServer::start("");
    let here = Home::new();
    let elsewhere = Home::new();
    let folder = here.path().join(TOKENS);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(format!("localhost-{}", server.address.port())), "0123456789abcdef\n")
        .unwrap();
    server.client(&here, GAME).finish().with_status(0);

    let with_token = |token| {
        let mut command = elsewhere.command(GAME.split(' '));
        command.env("TTT_SERVER", server.address.to_string()).env("TTT_TOKEN", token);
        Client::spawn(&mut command).finish()
    };
    with_token("0123456789abcdef").said(&["ada-first played"]);
    with_token("short").with_status(2).complained("16 to 128");
}

#[test]
fn without_a_place_for_a_token_one_plays_as_a_guest() {
    let server = TestServer::start("");
    let home = Home::new();
    home.write(TOKENS.split_once('/').unwrap().0, "not a folder");
    server.client(&home, GAME).finish().with_status(0).complained("as a guest");
}

#[test]
fn a_certificate_must_be_trusted_and_be_the_hosts() {
    let home = Home::new();
    for name in ["own", "other"] {
        let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
        fs::write(home.path().join(format!("{name}.pem")), made.cert.pem()).unwrap();
        fs::write(home.path().join(format!("{name}.key")), made.signing_key.serialize_pem())
            .unwrap();
    }
    let folder = home.path().display();
    let server =
        TestServer::start(&format!("--tls-cert '{folder}/own.pem' --tls-key '{folder}/own.key'"));
    let run = |flags: &str| home.run(&format!("{GAME} {flags}:{}", server.address.port()));

    run("--ca own.pem --server tls://localhost").with_status(0).said(&["X wins"]);
    run("--ca other.pem --server tls://localhost").with_status(1).complained("--ca");
    run("--ca own.pem --server tls://127.0.0.1").with_status(1).complained("not valid for name");
    run("--server tls://localhost").with_status(1).complained("--ca");
    run("--server localhost").with_status(1).complained("tls://");
}

#[test]
fn a_certificate_that_is_marked_as_a_ca_or_has_expired_is_explained() {
    let usual = rcgen::CertificateParams::new(["localhost".into()]).unwrap();
    let mut as_ca = usual.clone();
    as_ca.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
    let mut expired = usual;
    expired.not_after = rcgen::date_time_ymd(2001, 1, 1);
    for (parameters, remedy) in [(as_ca, "CA:FALSE"), (expired, "renewed")] {
        let home = Home::new();
        let key = rcgen::KeyPair::generate().unwrap();
        fs::write(home.path().join("own.pem"), parameters.self_signed(&key).unwrap().pem())
            .unwrap();
        fs::write(home.path().join("own.key"), key.serialize_pem()).unwrap();
        let folder = home.path().display();
        let server = TestServer::start(&format!(
            "--tls-cert '{folder}/own.pem' --tls-key '{folder}/own.key'"
        ));
        let port = server.address.port();
        let run = home.run(&format!("{GAME} --ca own.pem --server tls://localhost:{port}"));
        run.with_status(1).complained(remedy);
    }
}

#[test]
fn tls_to_a_plain_server_is_explained() {
    let server = TestServer::start("");
    let home = Home::new();
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    fs::write(home.path().join("ca.pem"), made.cert.pem()).unwrap();
    let run = home.run(&format!("{GAME} --ca ca.pem --server tls://{}", server.address));
    run.with_status(1).complained("leave out tls://");
}

#[test]
fn no_token_crosses_a_network_until_the_server_has_answered_in_the_clear() {
    // The client does not know this spelling of loopback, and takes it for another machine.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let home = Home::new();
    let port = listener.local_addr().unwrap().port();
    let client = home.spawn(&format!("{GAME} --server 127.1:{port}"));
    let (mut socket, _) = listener.accept().unwrap();
    writeln!(socket, r#"{{"type":"error","code":"unsupported_protocol","message":"TLS"}}"#)
        .unwrap();
    client.finish().with_status(1);
    assert_eq!(io::read_to_string(socket).unwrap(), "{\"type\":\"ping\"}\n");

    let server = TestServer::start("");
    home.run(&format!("{GAME} --server 127.1:{}", server.address.port())).said(&["X wins"]);
}
