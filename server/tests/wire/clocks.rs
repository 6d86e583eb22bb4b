//! A clock that the players choose.

use serde_json::json;

use crate::support::Server;

#[test]
fn a_clock_has_a_range() {
    let server = Server::start("");
    let mut ann = server.guest();
    for move_ms in [0, 99, 3_600_001, u64::MAX] {
        ann.send("seek", json!({"move_ms": move_ms, "request_id": 7}));
        ann.expect("error", json!({"code": "bad_message", "request_id": 7}));
    }
    for move_ms in [100, 3_600_000] {
        ann.send("seek", json!({"move_ms": move_ms})).expect("waiting", json!({}));
    }
}

#[test]
fn outside_rooms_only_the_same_clock_fits() {
    let server = Server::start("");
    let mut waiting = [None, Some(70_000), Some(80_000)].map(|move_ms| {
        let mut peer = server.guest();
        peer.send("seek", json!({"move_ms": move_ms, "me": 1})).expect("waiting", json!({}));
        peer
    });
    server.guest().send("seek", json!({"move_ms": 80_000})).expect("start", json!({}));
    let [plain, other, same] = &mut waiting;
    same.expect("start", json!({}));
    same.expect("invitation", json!({"time_ms": 80_000}));
    plain.is_quiet();
    other.is_quiet();
}

#[test]
fn in_a_room_the_earlier_clock_holds_or_else_the_later() {
    let server = Server::start("");
    for (room, earlier, chosen) in [("a", Some(70_000), 70_000), ("b", None, 80_000)] {
        let (mut x, mut o) = (server.guest(), server.guest());
        x.send("seek", json!({"room": room, "me": 1, "move_ms": earlier}));
        x.expect("waiting", json!({}));
        o.send("seek", json!({"room": room, "move_ms": 80_000}));
        x.expect("start", json!({}));
        x.expect("invitation", json!({"time_ms": chosen}));
    }
}

#[test]
fn a_chosen_clock_runs_out() {
    let server = Server::start("");
    let mut ann = server.guest();
    ann.send("seek", json!({"house": "first", "me": 1, "move_ms": 100})).expect("start", json!({}));
    ann.expect("invitation", json!({"time_ms": 100}));
    ann.expect("game_over", json!({"reason": "timeout", "winner": 2}));
}

#[test]
fn a_rematch_and_a_restart_keep_the_clock() {
    let server = Server::start("");
    let mut ann = server.person("ann");
    ann.send("seek", json!({"house": "first", "me": 2, "move_ms": 90_000}));
    ann.expect("start", json!({}));
    ann.expect("invitation", json!({}));
    ann.send("resign", json!({"game": 1})).expect("game_over", json!({}));
    let clocks = json!({"game": 2, "time_ms": 90_000, "opponent_ms": 90_000});
    ann.send("rematch", json!({"game": 1})).expect("start", clocks.clone());

    let server = server.crash("");
    server.person("ann").send("resume", json!({"game": 2, "me": 1})).expect("start", clocks);
}
