//! The programs for Windows under Wine, beside those for Linux. `scripts/test-windows` runs these.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking, in its helpers too")]

#[path = "../cli/pty.rs"]
#[expect(dead_code, reason = "it is shared with the tests in `cli`")]
mod pty;
#[path = "../cli/server.rs"]
#[expect(dead_code, reason = "it is shared with the tests in `cli`")]
mod server;
#[path = "../cli/support.rs"]
#[expect(dead_code, reason = "it is shared with the tests in `cli`")]
mod support;
#[path = "../cli/tree_watcher.rs"]
mod tree_watcher;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use portable_pty::{CommandBuilder, PtySize};
use rustix::process::Signal;
use serde_json::json;

use crate::pty::Terminal;
use crate::server::TestServer;
use crate::support::{Client, Home};
use crate::tree_watcher::TreeWatcher;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// It is the same on both systems, so that a name is too.
const TOKEN: &str = "the secret token of ada";

/// What runs the Windows program `name` with `args`, which are split as a shell would.
fn wine_words(name: &str, args: &str) -> Vec<std::ffi::OsString> {
    let built = env::var_os("TTT_WINDOWS_BUILD").expect("scripts/test-windows sets this");
    let start = [Path::new(CRATE).join("../scripts/wine"), PathBuf::from(built).join(name)];
    let args = shell_words::split(args).unwrap().into_iter().map(Into::into);
    start.map(Into::into).into_iter().chain(args).collect()
}

fn on_windows(home: &Home, name: &str, args: &str) -> Client {
    let words = wine_words(name, args);
    let mut command = Command::new(&words[0]);
    Client::spawn(command.args(&words[1..]).current_dir(home.path()).env("TTT_TOKEN", TOKEN))
}

fn on_linux(home: &Home, args: &str) -> Client {
    Client::spawn(home.command(args.split(' ')).env("TTT_TOKEN", TOKEN))
}

#[test]
fn a_person_on_windows_plays_a_bot_on_a_linux_server() {
    let (server, home) = (TestServer::start(""), Home::new());
    let bot = server.client(&home, "--bot first --as o --name bob");
    let args = format!("--human --as x --name Zoë --server {}", server.address);
    let person = on_windows(&home, "ttt-client.exe", &args).types("c1\r\nc2\r\nc3\r\nn\r\n");
    person.exit().with_status(0).said(&["bob", "X wins with three in a row"]);
    bot.exit().with_status(0).said(&["X wins", "Zoë"]);
}

/// Wine's console takes escape sequences for text, and garbles the screen where that wraps. So the
/// console is very wide, and the keys are judged by the move that they make.
#[test]
fn the_full_screen_takes_names_arrows_and_ctrl_c() {
    let server = TestServer::start("");
    let size = PtySize { cols: 2000, rows: 30, ..PtySize::default() };
    for (name, keys, (row, col)) in [("ann", "c1\r", (2, 2)), ("bob", "\x1b[A\r", (0, 1))] {
        let mut opponent = server.peer(json!({}));
        opponent.send(&json!({"type": "seek", "me": 2}));
        opponent.next("waiting");
        let args = format!("--human --name {name} --server {}", server.address);
        let mut command = CommandBuilder::from_argv(wine_words("ttt-client.exe", &args));
        command.env("TTT_TOKEN", TOKEN);
        let mut person = Terminal::reporting(size, command);
        person.resize(size.cols, size.rows).shows(&["Your"]).types(keys);
        assert_eq!(opponent.next("invitation")["board"][row][col], 1);
        person.types("\x03");
        assert_eq!(opponent.next("game_over")["reason"], "resigned");
    }
}

#[test]
fn a_database_moves_from_linux_to_windows_and_back() {
    let (mut linux_server, home) = (TestServer::start(""), Home::new());
    let game = "--bot perfect --vs first --name Zoë --server";
    on_linux(&home, &format!("{game} {}", linux_server.address)).finish().with_status(0);
    linux_server.stop();
    fs::copy(linux_server.database(), home.path().join("moved.db")).unwrap();

    let mut server = on_windows(&home, "ttt-server.exe", "--listen 127.0.0.1:0 --db moved.db");
    let address = server.says("listening on ").replace("listening on ", "");
    on_linux(&home, &format!("{game} {address}")).finish().said(&["Game 2", "Zoë"]);
    // Wine makes a Ctrl-C of it.
    server.signal(Signal::INT);
    server.exit().with_status(0);
    assert!(!home.path().join("moved.db-wal").exists(), "the database is one whole file");

    fs::copy(home.path().join("moved.db"), linux_server.database()).unwrap();
    linux_server.start_again();
    on_linux(&home, &format!("{game} {}", linux_server.address)).finish().said(&["Game 3"]);
    let mut witness = linux_server.peer(json!({}));
    witness.send(&json!({"type": "games", "player": "Zoë"}));
    assert_eq!(witness.next("games")["games"].as_array().unwrap().len(), 3);
}

#[test]
fn ctrl_c_keeps_what_is_finished_and_leaves_no_process() {
    let home = Home::new();
    let watcher = TreeWatcher::new(&home);
    let client = on_windows(&home, "ttt-client.exe", "check stuck.py --move-time 5m --out out");
    watcher.wait();
    client.signal(Signal::INT);
    client.finish().with_status(1).complained("partial");
    watcher.wait();
    assert!(home.read("out/stuck.txt").contains("partial"));
}

#[test]
fn homework_gets_the_same_grades_on_both() {
    let home = Home::new();
    fs::create_dir(home.path().join("hw")).unwrap();
    for entry in fs::read_dir(format!("{CRATE}/tests/fixtures/homework")).unwrap().flatten() {
        fs::copy(entry.path(), home.path().join("hw").join(entry.file_name())).unwrap();
    }
    let args = "check --class hw --seed 1 --format json";
    let grades = |client: Client| {
        let mut rows = client.finish().json_lines().remove(0);
        for row in rows.as_array_mut().unwrap() {
            for differs in ["file", "slowest_ms", "confined"] {
                row[differs].take();
            }
        }
        rows
    };
    let on_linux = grades(on_linux(&home, args));
    assert!(on_linux.as_array().unwrap().iter().any(|row| row["verdict"] == "pass"));
    assert_eq!(grades(on_windows(&home, "ttt-client.exe", args)), on_linux);
}
