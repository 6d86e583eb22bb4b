//! A damaged row costs only whoever needs it.
//!
//! In the database of these tests, Zoë and bob played game 1 and are in the middle of game 3. Zoë
//! played game 2 against the house, and game 4 against a guest.

use serde_json::json;

use crate::support::{Server, Site, pair, play_in_turn, token_of};

const BOB: &str = "(SELECT id FROM players WHERE name = 'bob')";

fn assert_play_goes_on(server: &Server) {
    let (mut x, mut o) = (server.member("newcomer"), server.guest());
    assert_eq!(pair(&mut x, &mut o), 5);
    play_in_turn(&mut x, &mut o, "A1 B1 A2 B2 A3");
    x.expect("game_over", json!({"winner": 1}));
    x.send("seek", json!({"house": "first"})).expect("start", json!({}));
}

#[test]
fn a_damaged_game_is_an_error_for_its_watcher_and_lists_pass_over_it() {
    for change in
        ["moves = 55", "moves = -1", "winner = 7", "reason = 99", "started_at = -1", "o = 999"]
    {
        let server =
            Site::of_format_1(&format!("UPDATE games SET {change} WHERE id = 2")).start("");
        let mut visitor = server.guest();
        visitor.send("watch", json!({"game": 2})).refused("internal");
        assert_eq!(visitor.listed_games(json!({})), [4, 1], "{change}");
        assert_eq!(visitor.listed_games(json!({"player": "Zoë"})), [4, 1], "{change}");
        assert!(server.get("/metrics").contains("ttt_errors_total{code=\"internal\"} 1"));
        assert_play_goes_on(&server);
    }
}

#[test]
fn a_damaged_player_costs_only_its_own_games() {
    for damage in [
        format!("DELETE FROM players WHERE id = {BOB}"),
        format!("DELETE FROM standings WHERE player = {BOB}"),
        format!("UPDATE players SET name = '' WHERE id = {BOB}"),
        format!("UPDATE standings SET wins = -1 WHERE player = {BOB}"),
        format!("UPDATE standings SET rating = 9e999 WHERE player = {BOB}"),
    ] {
        let server = Site::of_format_1(&damage).start("");
        assert!(server.site.log().contains("game 3 is aborted"), "{damage}");
        let mut zoe = server.member("Zoë");
        zoe.send("watch", json!({"game": 1})).refused("internal");
        assert_eq!(zoe.listed_games(json!({})), [4, 2], "{damage}");
        assert_eq!(zoe.ranked_names(), ["house-first", "Zoë"], "{damage}");
        assert_play_goes_on(&server);
    }
}

#[test]
fn a_name_whose_row_is_damaged_is_refused_and_not_given_away() {
    let server =
        Site::of_format_1(&format!("DELETE FROM standings WHERE player = {BOB}")).start("");
    server.greet(json!({"name": "bob", "token": token_of("eve")})).refused("internal").is_closed();
}

#[test]
fn a_damaged_running_game_is_aborted_and_its_players_are_told() {
    let server = Site::of_format_1("UPDATE games SET moves = 55 WHERE id = 3").start("");
    assert!(server.site.log().contains("game 3 is aborted"));
    let mut bob = server.member("bob");
    bob.send("resume", json!({"game": 3, "me": 2}))
        .expect("game_over", json!({"reason": "aborted"}));
    assert_play_goes_on(&server);
}

#[test]
fn damage_to_links_counters_and_the_house_loses_no_game() {
    for damage in [
        "UPDATE games SET x_previous = id, o_previous = id",
        "UPDATE games SET x_previous = 999, o_previous = 999",
        "DELETE FROM counters",
        "INSERT INTO counters VALUES (-5)",
        "DELETE FROM standings WHERE player IN (SELECT id FROM players WHERE name LIKE 'house-%')",
    ] {
        let server = Site::of_format_1(damage).start("");
        assert_eq!(
            server.member("bob").listed_games(json!({"player": "Zoë"})),
            [4, 2, 1],
            "{damage}"
        );
        assert_play_goes_on(&server);
    }
}
