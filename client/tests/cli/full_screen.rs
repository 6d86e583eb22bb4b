//! `--human` and `watch` on a terminal.

use portable_pty::{PtySize, native_pty_system};
use rustix::process::Signal;
use serde_json::json;

use crate::pty::{Terminal, command};
use crate::server::{Peer, TestServer};
use crate::support::Home;

const CTRL_C: &str = "\x03";
const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";

fn bob(server: &TestServer) -> Peer {
    let mut bob = server.peer(json!({"name": "bob", "kind": "human", "token": "b".repeat(16)}));
    bob.send(&json!({"type": "seek", "me": 2}));
    bob
}

#[test]
fn a_whole_game_by_name_arrows_and_mouse_with_a_review_and_a_rematch() {
    let server = TestServer::start("");
    let home = Home::new();
    let mut ada = Terminal::run(command(&server, &home, "--human"));
    ada.shows(&["Waiting for an opponent", &format!("http://{}/", server.address)]);
    assert!(ada.screen().alternate_screen());

    let mut bob = bob(&server);
    ada.shows(&["Your move", "O bob", "1500?"]).types("a1\r").shows(&["Their move"]);
    bob.play("B1");
    ada.shows(&["Your move", "A1 B1"]).types("b1\r").shows(&["B1 is taken"]);
    ada.types(&format!("{LEFT}{UP}\r\r\r"));
    let game = bob.play("C1");
    ada.shows(&["Your move", "A1 B1 A2 C1"]).clicks(9, 6).clicks(9, 6);
    assert_eq!(bob.next("game_over")["moves"], json!(["A1", "B1", "A2", "C1", "A3"]));

    ada.shows(&["You win!", "1662? +162"]).types("v").shows(&["a blunder", "Better: B2."]);
    bob.send(&json!({"type": "rematch", "game": game}));
    ada.shows(&["Rematch offered"]).types("r").shows(&["game 2", "Their move", "score 1"]);
    ada.types("q").shows(&["Give up and quit?"]).types("y");
    ada.is_restored(0).shows(&["X wins: O resigned."]);
}

#[test]
fn ctrl_c_and_signals_resign_and_restore_the_terminal() {
    let server = TestServer::start("");
    let home = Home::new();
    for signal in [None, Some(Signal::INT), Some(Signal::TERM), Some(Signal::HUP)] {
        let mut ada = Terminal::run(command(&server, &home, "--human --vs first --as x"));
        ada.shows(&["Your move"]);
        match signal {
            Some(signal) => ada.signal(signal),
            None => _ = ada.types(CTRL_C),
        }
        ada.is_restored(0).shows(&["O wins: X resigned."]);
    }
}

#[test]
fn closing_the_terminal_resigns() {
    let server = TestServer::start("");
    let home = Home::new();
    let mut bob = bob(&server);
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut ada = pty.slave.spawn_command(command(&server, &home, "--human")).unwrap();
    bob.next("start");
    drop(pty);
    assert_eq!(bob.next("game_over")["reason"], "resigned");
    assert!(ada.wait().unwrap().exit_code() <= 1, "it panicked");
}

#[test]
fn an_error_is_told_on_a_restored_terminal() {
    let server = TestServer::start("");
    let home = Home::new();
    let mut fan = Terminal::run(command(&server, &home, "watch 99"));
    fan.is_restored(1).shows(&["error: game 99 does not exist"]);
}

#[test]
fn the_house_is_played_through_a_restart_and_a_resize() {
    let mut server = TestServer::start("");
    let home = Home::new();
    let mut ada = Terminal::run(command(&server, &home, "--human --as x"));
    ada.shows(&["Play the house"]).types(&format!("{LEFT}{LEFT}\r"));
    ada.shows(&["Your move", "house-first"]).types("a1\r").shows(&["Your move", "A1 A3"]);
    server.stop();
    ada.shows(&["Reconnecting"]);
    server.start_again();
    ada.shows(&["Your move", "A1 A3"]);
    ada.resize(40, 10).shows(&["too small"]).resize(120, 40).shows(&["A1 A3"]);
    ada.types("b1\r").shows(&["Your move", "B1 B3"]).types("c1\r").shows(&["You win!"]);
    ada.types("q").is_restored(0).shows(&["X wins with three in a row."]);
}

#[test]
fn a_spectator_sees_the_clock_the_moves_and_the_blunder() {
    let server = TestServer::start("--human-time 90m");
    let home = Home::new();
    let mut fan = Terminal::run(command(&server, &home, "watch"));
    fan.shows(&["No game is running"]);
    let mut eve = server.peer(json!({"name": "eve", "kind": "human"}));
    eve.send(&json!({"type": "seek"}));
    let mut bob = bob(&server);
    fan.shows(&["X to move", "X eve", " 1:29:"]);
    eve.play("B2");
    fan.shows(&["O to move", " 1:29:"]);
    let game = bob.play("B1");
    bob.send(&json!({"type": "resign", "game": game}));
    fan.shows(&["eve wins", "B2 B1?"]).types("v").shows(&["a blunder"]);
    fan.types(CTRL_C).is_restored(0).shows(&["X wins: O resigned."]);
}

#[test]
fn no_color_keeps_bold_and_reverse() {
    let server = TestServer::start("");
    let home = Home::new();
    let mut command = command(&server, &home, "--human --vs first --as x");
    command.env("NO_COLOR", "1");
    let mut ada = Terminal::run(command);
    let screen = ada.shows(&["Your move", "quit"]).screen();
    let cells = || (0..24).flat_map(|row| (0..80).map(move |col| screen.cell(row, col).unwrap()));
    assert!(cells().all(|cell| cell.fgcolor() == vt100::Color::Default));
    let stressed = cells().filter(|cell| cell.inverse() && cell.bold());
    assert_eq!(stressed.map(vt100::Cell::contents).collect::<String>(), " Your move ");
}

#[test]
fn plain_and_a_dumb_terminal_get_line_mode() {
    let server = TestServer::start("");
    let home = Home::new();
    for (flag, term) in [("--plain", "xterm"), ("", "dumb")] {
        let mut command = command(&server, &home, &format!("--human --vs first --as x {flag}"));
        command.env("TERM", term);
        let mut ada = Terminal::run(command);
        assert!(!ada.shows(&["Your move (X):"]).screen().alternate_screen());
    }
}

#[test]
fn a_paste_is_at_most_a_square() {
    let server = TestServer::start("");
    let home = Home::new();
    let marked = |text: &str| format!("\x1b[200~{text}\x1b[201~");
    let long = "see you at the gym\rqy\n".repeat(150);
    for paste in [marked("gy"), marked(&long), "gym".into(), long] {
        let mut ada = Terminal::run(command(&server, &home, "--human --vs first --as x"));
        assert!(ada.shows(&["Your move"]).screen().bracketed_paste());
        ada.types(&paste).shows(&["Your move", "pasted is no square"]);
        ada.types(&marked(" a1\n")).types("\r").shows(&["Your move", "A1 A3"]);
        ada.types(&paste).types(CTRL_C).is_restored(0);
    }
}

#[test]
fn keys_are_heard_after_a_report_or_a_paste_without_an_end() {
    let server = TestServer::start("");
    let home = Home::new();
    let mut ada = Terminal::run(command(&server, &home, "--human --vs first --as x"));
    ada.shows(&["Your move"]).types("\x1b[?997;1na1\r").shows(&["Your move", "A1 A3"]);
    ada.types("\x1b[200~abc").shows(&["pasted is no square"]).types(CTRL_C).is_restored(0);
}

#[test]
fn the_screen_is_drawn_again_after_a_stop() {
    let server = TestServer::start("");
    let home = Home::new();
    let mut ada = Terminal::run(command(&server, &home, "--human --vs first --as x"));
    ada.shows(&["Your move", "quit"]).signal(Signal::STOP);
    ada.clear().signal(Signal::CONT);
    ada.shows(&["Your move", "house-first"]).types(CTRL_C).is_restored(0);
}

#[test]
fn a_terminal_that_reports_no_size_or_an_absurd_one_gets_a_game() {
    let server = TestServer::start("");
    let home = Home::new();
    for (cols, rows) in [(0, 0), (80, 0), (u16::MAX, u16::MAX)] {
        let size = PtySize { rows, cols, ..PtySize::default() };
        let mut ada =
            Terminal::reporting(size, command(&server, &home, "--human --vs first --as x"));
        ada.shows(&["Your move (X):"]).types(CTRL_C).is_restored(0);
    }
}
