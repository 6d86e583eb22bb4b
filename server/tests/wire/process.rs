//! Starting and stopping.

#[cfg(unix)]
use rustix::process::Signal;
use serde_json::json;

use crate::support::{Server, Site, token_of};

#[test]
#[cfg(unix)]
fn a_signal_is_a_clean_stop_that_everyone_hears_of() {
    for signal in [Signal::TERM, Signal::INT] {
        let server = Server::start("");
        let mut silent = server.connect();
        let mut greeted = server.guest();
        server.signal(signal);
        silent.refused("shutting_down").is_closed();
        greeted.refused("shutting_down").is_closed();
        assert_eq!(server.status(), Some(0));
        assert!(!server.site.file("ttt.db-wal").exists(), "the database is one whole file");
    }
}

#[test]
fn a_failure_to_start_names_the_flag_that_mends_it() {
    let server = Server::start("");
    let busy = format!("--listen {}", server.address);
    for (flags, status, words) in [
        (busy.as_str(), 1, [&server.address.to_string(), "--listen"]),
        ("--listen 7878", 1, ["7878", "--listen"]),
        ("", 1, ["another server", "--db"]),
        ("--db nowhere/ttt.db", 1, ["nowhere/ttt.db", "--db"]),
        ("--bot-time 10", 2, ["--bot-time", "unit"]),
        ("--grace 9999years", 2, ["--grace", "365 days"]),
        ("--tls-cert cert.pem", 2, ["--tls-key", "required"]),
    ] {
        let (own, said) = server.site.fail(flags);
        assert!(own == status && words.iter().all(|word| said.contains(word)), "{flags}: {said}");
    }
}

#[test]
fn the_database_is_in_the_data_folder_by_default() {
    let site = Site::new();
    site.start_by(site.command("").env_remove("TTT_DB"));
    let folder = if cfg!(windows) { "AppData/Local" } else { ".local/share" };
    assert!(site.file(folder).join("ttt/ttt.db").exists());
}

#[test]
fn no_log_or_file_holds_a_token() {
    let site = Site::new();
    let server = site.start_by(site.command("").env("RUST_LOG", "trace"));
    let token = token_of("ann");
    server
        .member("ann")
        .send("hello", json!({"protocol": 1, "token": token}))
        .refused("bad_message");
    server.greet(json!({"protocol": token})).refused("bad_message");
    server.greet(json!({"name": "ann"})).refused("name_taken");
    assert!(server.site.log().contains("name_taken"));
    for file in ["log", "ttt.db", "ttt.db-wal"] {
        let bytes = std::fs::read(server.site.file(file)).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains(&token), "{file}");
    }
}
