//! Moves and results.

use serde_json::json;

use crate::support::{Server, pair, play_in_turn};

#[test]
fn the_last_square_may_win_or_draw() {
    let server = Server::start("");
    let mut x = server.guest();
    let mut o = server.guest();
    for (squares, result) in [
        ("A3 B3 A2 C3 C2 B2 B1 C1 A1", json!({"winner": 1, "reason": "three_in_a_row"})),
        ("A3 B3 C3 B2 A2 C2 B1 A1 C1", json!({"winner": null, "reason": "board_full"})),
    ] {
        pair(&mut x, &mut o);
        play_in_turn(&mut x, &mut o, squares);
        for peer in [&mut x, &mut o] {
            peer.expect("game_over", result.clone());
            peer.is_quiet();
        }
    }
}

#[test]
fn nobody_moves_for_another() {
    let server = Server::start("");
    let mut x = server.guest();
    let mut o = server.guest();
    let mut stranger = server.guest();
    let game = pair(&mut x, &mut o);
    o.send("move", json!({"game": game, "square": "A1"})).refused("not_your_turn");
    for kind in ["move", "resign", "rematch"] {
        stranger.send(kind, json!({"game": game, "square": "A1"})).refused("unknown_game");
    }
    x.play("B2");
    o.expect("invitation", json!({"board": [[0, 0, 0], [0, 1, 0], [0, 0, 0]]}));
    x.is_quiet();
}

#[test]
fn a_double_click_is_one_move() {
    let server = Server::start("");
    let mut x = server.guest();
    x.send("seek", json!({"house": "first", "me": 1})).expect("start", json!({}));
    x.expect("invitation", json!({}));
    x.raw(r#"{"type":"move","game":1,"square":"B2","ply":0}"#.to_owned() + "\n");
    x.raw(r#"{"type":"move","game":1,"square":"C1","ply":0}"#.to_owned() + "\n");
    x.expect("invitation", json!({"ply": 2}));
    x.refused("stale").is_quiet();
}

#[test]
fn the_tenth_illegal_move_of_a_turn_loses() {
    let server = Server::start("");
    let mut x = server.guest();
    let mut o = server.guest();
    pair(&mut x, &mut o);
    x.play("B2");
    for square in ["B2", "D4"].repeat(5) {
        o.play(square);
        o.refused("illegal_move");
    }
    o.expect("game_over", json!({"winner": 1, "reason": "illegal_move"}));
}

#[test]
fn a_clock_runs_out_unasked() {
    let server = Server::start("--bot-time 20ms");
    let mut x = server.guest();
    let mut o = server.guest();
    pair(&mut x, &mut o);
    o.expect("game_over", json!({"winner": 2, "reason": "timeout"}));
}

#[test]
fn a_guest_who_drops_loses_at_once_in_turn_or_not() {
    let server = Server::start("");
    let mut x = server.guest();
    let mut o = server.guest();
    pair(&mut x, &mut o);
    drop(x);
    o.expect("game_over", json!({"winner": 2, "reason": "disconnected"}));

    let mut x = server.guest();
    pair(&mut x, &mut o);
    x.expect("invitation", json!({}));
    drop(o);
    x.expect("game_over", json!({"winner": 1, "reason": "disconnected"}));
}

#[test]
fn absurd_numbers_are_harmless() {
    let server = Server::start("");
    let mut peer = server.member("ann");
    for kind in ["watch", "resume", "resign"] {
        peer.send(kind, json!({"game": u64::MAX, "me": 1})).refused("unknown_game");
    }
    let query = json!({"before": u64::MAX, "limit": u32::MAX, "player": "ann'; --"});
    peer.send("games", query).expect("games", json!({"games": []}));
}

#[test]
fn a_query_keeps_its_place_among_the_replies() {
    for flags in ["", "--db :memory:"] {
        let server = Server::start(flags);
        let mut peer = server.guest();
        let kinds = ["games", "ping", "leaderboard", "cancel"].repeat(20);
        peer.raw(
            kinds.iter().map(|kind| json!({"type": kind}).to_string() + "\n").collect::<String>(),
        );
        for kind in ["games", "pong", "leaderboard", "cancelled"].repeat(20) {
            peer.expect(kind, json!({}));
        }
    }
}
