//! One player's standing, and people and bots apart on the leaderboard.

use serde_json::json;

use crate::support::{Server, Site};

#[test]
fn a_rank_is_a_place_among_ones_own_kind() {
    let server = Site::of_format_1("").start("");
    let mut fan = server.guest();
    for (name, kind, rank) in [("house-first", "bot", 1), ("Zoë", "human", 1), ("bob", "bot", 2)] {
        let expected =
            json!({"name": name, "rank": rank, "standing": {"name": name, "kind": kind}});
        fan.send("player", json!({"name": name.to_uppercase()})).expect("player", expected);
    }
}

#[test]
fn a_settled_rating_ranks_above_a_higher_provisional_one() {
    let settle = "UPDATE standings SET deviation = 60
                  WHERE player = (SELECT id FROM players WHERE name = 'bob')";
    let server = Site::of_format_1(settle).start("");
    let mut fan = server.guest();
    fan.send("player", json!({"name": "bob"})).expect("player", json!({"rank": 1}));
    fan.send("player", json!({"name": "house-first"})).expect("player", json!({"rank": 2}));
}

#[test]
fn a_leaderboard_can_be_of_one_kind() {
    let server = Site::of_format_1("").start("");
    let mut fan = server.guest();
    for (kind, players) in [
        ("human", json!([{"name": "Zoë"}])),
        ("bot", json!([{"name": "house-first"}, {"name": "bob"}])),
    ] {
        fan.send("leaderboard", json!({"kind": kind}));
        fan.expect("leaderboard", json!({"players": players}));
    }
    fan.send("leaderboard", json!({"kind": "cat"})).refused("bad_message");
}

#[test]
fn a_name_without_a_rated_game_has_no_standing() {
    let server = Server::start("");
    let mut ann = server.member("ann");
    ann.send("player", json!({"name": "ann", "request_id": 1}));
    let details = ann.expect("player", json!({"name": "ann", "request_id": 1}));
    assert!(details["player_id"].is_u64());
    assert_eq!((details.get("standing"), details.get("rank")), (None, None));

    ann.send("player", json!({"name": "nobody", "request_id": 2}));
    ann.expect("error", json!({"code": "unknown_player", "request_id": 2}));
    ann.send("player", json!({"name": ""})).refused("bad_name");
}
