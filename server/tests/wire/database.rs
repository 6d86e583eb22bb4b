//! What is in the file, and what must never be done to one.

use std::fs;

use rusqlite::Connection;
#[cfg(unix)]
use rustix::process::Signal;
use serde_json::json;

use crate::support::{Server, Site, pair, play_in_turn, wait_until};

#[test]
fn a_file_that_is_not_ours_or_is_newer_is_left_as_it_is() {
    let with_sql = |start: &[u8], sql| {
        let site = Site::new();
        fs::write(site.file("made"), start).unwrap();
        Connection::open(site.file("made")).unwrap().execute_batch(sql).unwrap();
        fs::read(site.file("made")).unwrap()
    };
    for (bytes, why) in [
        (b"my thesis\n".repeat(100), "not a ttt database"),
        (b"x".to_vec(), "not a ttt database"),
        (with_sql(b"", "CREATE TABLE games (id)"), "not a ttt database"),
        (with_sql(b"", "PRAGMA journal_mode = WAL; PRAGMA user_version = 1"), "not a ttt database"),
        (with_sql(include_bytes!("format-1.db"), "PRAGMA user_version = 99"), "upgrade"),
    ] {
        let site = Site::new();
        fs::write(site.file("ttt.db"), &bytes).unwrap();
        let (status, said) = site.fail("");
        assert!(status == 1 && said.contains("ttt.db") && said.contains(why), "{said}");
        assert!(fs::read(site.file("ttt.db")).unwrap() == bytes, "it was changed");
    }
}

#[test]
#[cfg(unix)]
fn a_read_only_file_is_refused_and_nothing_read_only_is_left() {
    for name in ["ttt.db", "ttt.db-wal", "ttt.db-shm"] {
        let site = Site::of_format_1("");
        // Root may write to anything, unless it gives up that right.
        let (status, said) = site.fail_by(&mut site.shell(&format!(
            "touch {name}; chmod 444 {name}
             [ $(id -u) = 0 ] && exec setpriv --bounding-set -dac_override \"$server\"
             exec \"$server\""
        )));
        assert!(status == 1 && said.contains(&format!("{name} is read-only")), "{said}");
        assert!(said.contains("chown"), "{said}");

        site.start_by(&mut site.shell(&format!("chmod 644 {name}; exec \"$server\"")))
            .member("bob");
    }
}

#[test]
#[cfg(unix)]
fn a_write_lock_and_a_full_disk_each_have_their_own_remedy() {
    let site = Site::of_format_1("");
    let (status, said) = site.fail_by(&mut site.shell("ulimit -f 1; exec \"$server\""));
    assert!(status == 1 && said.contains("make room") && !said.contains("--db"), "{said}");

    let other_program = site.database();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    let (status, said) = site.fail("");
    assert!(status == 1 && said.contains("write lock") && !said.contains("disk"), "{said}");
}

#[test]
#[cfg(unix)]
fn a_deleted_database_is_noticed_and_saved_at_the_stop() {
    let server = Site::of_format_1("").start("");
    let site = server.site.clone();
    fs::remove_file(site.file("ttt.db")).unwrap();
    assert!(server.get("/healthz").starts_with("HTTP/1.1 503"));
    wait_until(|| site.log().contains("ERROR"));

    server.signal(Signal::TERM);
    server.status();
    let rescued = site.start("--db ttt.db.rescued");
    assert_eq!(rescued.guest().listed_games(json!({})), [4, 2, 1]);
}

#[test]
#[cfg(unix)]
fn a_rescue_needs_no_folder_and_replaces_no_earlier_one() {
    let site = Server::start("").site.clone();
    fs::create_dir(site.file("data")).unwrap();
    let lose = |name: &str, delete: &dyn Fn()| {
        let server = site.start("--db data/ttt.db");
        server.member(name);
        delete();
        server.signal(Signal::TERM);
        server.status();
    };
    lose("ann", &|| fs::remove_dir_all(site.file("data")).unwrap());
    lose("bob", &|| fs::remove_file(site.file("data/ttt.db")).unwrap());

    for (name, file) in [("ann", "ttt.db.rescued"), ("bob", "ttt.db.rescued.again")] {
        site.start(&format!("--db data/{file}")).greet(json!({"name": name})).refused("name_taken");
    }
}

#[test]
fn the_wal_shrinks_once_a_reader_has_left() {
    let server = Server::start("");
    let reader = server.site.database();
    reader.execute_batch("BEGIN; SELECT count(*) FROM games;").unwrap();
    let (mut x, mut o) = (server.member("ann"), server.member("bob"));
    pair(&mut x, &mut o);
    play_in_turn(&mut x, &mut o, "A1 B1 A2 B2 A3");
    x.expect("game_over", json!({}));

    let wal_bytes = || fs::metadata(server.site.file("ttt.db-wal")).unwrap().len();
    assert!(wal_bytes() > 0);
    drop(reader);
    wait_until(|| wal_bytes() == 0);
}

#[test]
fn uncertain_ratings_are_listed_after_the_others() {
    let settle = "UPDATE standings SET deviation = 60
                  WHERE player = (SELECT id FROM players WHERE name = 'bob')";
    let server = Site::of_format_1(settle).start("");
    assert_eq!(server.guest().ranked_names(), ["bob", "house-first", "Zoë"]);
}

#[test]
fn a_made_up_name_is_never_used_twice() {
    let server = Server::start("");
    server.greet(json!({})).expect("welcome", json!({"name": "guest-1"}));
    server.crash("").greet(json!({})).expect("welcome", json!({"name": "guest-2"}));
}
