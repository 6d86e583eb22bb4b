//! `--human`, with its input and output piped.

#[cfg(unix)]
use rustix::process::Signal;
use serde_json::json;

use crate::server::TestServer;
use crate::support::Home;

#[test]
fn a_bad_square_is_explained_and_asked_again() {
    let server = TestServer::start("");
    let home = Home::new();
    let person = server.client(&home, "--human --as x --vs first");
    let run = person.types("d4\nb2\r\nB2\na3\n\n a 1 \n3c\n").finish().with_status(0);
    let told =
        ["is not a square", "(O)", "B2 is taken", "A3 is taken", "[X]", "X wins", "Rematch?"];
    assert!(!run.said(&told).stdout.contains('\x1b'));
}

#[test]
fn two_people_play_and_swap_sides_for_a_rematch() {
    let server = TestServer::start("");
    let home = Home::new();
    let x = server.client(&home, "--human --as x --room 'Lab 3'").types("a1\na2\na3\nyes\n");
    let o = server.client(&home, "--human --as o --room 'lab 3'").types("b1\nb2\nY\nresign\nno\n");
    o.exit().with_status(0).said(&["are O", "X wins", "are X", "O wins: X resigned"]);
    x.exit().with_status(0).said(&["are X", "X wins", "are O", "O wins"]);
}

#[test]
#[cfg(unix)]
fn leaving_in_any_way_resigns() {
    let server = TestServer::start("");
    let home = Home::new();
    for way in ["end of input", "quit", "signal"] {
        let mut peer = server.peer(json!({}));
        peer.send(&json!({"type": "seek", "me": 2}));
        let mut person = server.client(&home, "--human");
        person.says("Your move");
        let run = match way {
            "quit" => person.types("quit\n").exit(),
            "signal" => {
                person.signal(Signal::INT);
                person.exit()
            }
            _ => person.finish(),
        };
        run.with_status(0).said(&["O wins: X resigned"]);
        assert_eq!(peer.next("game_over")["reason"], "resigned", "{way}");
    }
}

#[test]
fn a_result_is_shown_at_the_prompt() {
    let server = TestServer::start("--human-time 50ms");
    let home = Home::new();
    server.client(&home, "--human --as x --vs first").says("O wins: X ran out of time");
}

#[test]
fn a_person_sees_the_same_board_after_a_restart() {
    let mut server = TestServer::start("");
    let home = Home::new();
    let mut person = server.client(&home, "--human --as x --vs first").types("b2\n");
    person.says("(O)");
    person.says("Your move");
    server.stop();
    server.start_again();
    assert_eq!(person.says("2 |"), "2 | .  X  . ");
    person.types("a1\nc3\n").finish().with_status(0).said(&["X wins"]).complained("reconnecting");
}

#[test]
fn a_new_client_takes_up_the_seat_of_one_that_died() {
    let server = TestServer::start("");
    let home = Home::new();
    let mut peer = server.peer(json!({"kind": "human"}));
    peer.send(&json!({"type": "seek", "me": 2}));
    let first = server.client(&home, "--human").types("a1\n");
    peer.play("B1");
    drop(first);
    assert_eq!(peer.next("opponent")["status"], "away");

    let second = server.client(&home, "--human").types("a2\na3\n");
    peer.play("B2");
    second.finish().with_status(0).said(&["Game 1", "X wins"]);
}
