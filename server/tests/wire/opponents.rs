//! Seeks that name an opponent, and a resident bot that takes only so many games.

use serde_json::json;

use crate::support::Server;

#[test]
fn a_challenge_waits_for_its_name_and_takes_that_ones_clock() {
    let server = Server::start("");
    let [mut ann, mut bob, mut cy] = ["ann", "bob", "cy"].map(|name| server.member(name));
    ann.send("seek", json!({"opponent": " BOB", "me": 1})).expect("waiting", json!({}));
    cy.send("seek", json!({})).expect("waiting", json!({}));
    bob.send("seek", json!({"move_ms": 70_000}))
        .expect("start", json!({"opponent": {"name": "ann"}}));
    ann.expect("start", json!({}));
    ann.expect("invitation", json!({"time_ms": 70_000}));
    cy.is_quiet();
}

#[test]
fn a_challenge_does_not_take_a_seek_for_somebody_else() {
    let server = Server::start("");
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| server.member(name));
    bob.send("seek", json!({"opponent": "cy"})).expect("waiting", json!({}));
    ann.send("seek", json!({"opponent": "bob"})).expect("waiting", json!({}));
    bob.send("seek", json!({"opponent": "ann"}))
        .expect("start", json!({"opponent": {"name": "ann"}}));
}

#[test]
fn the_inbox_lists_each_challenger_once_and_none_in_a_room() {
    let server = Server::start("");
    let [mut ann, mut bob, mut cy] = ["ann", "bob", "cy"].map(|name| server.member(name));
    for _ in 0..2 {
        ann.send("seek", json!({"opponent": "bob"})).expect("waiting", json!({}));
    }
    cy.send("seek", json!({"opponent": "bob", "room": "a"})).expect("waiting", json!({}));
    bob.send("inbox", json!({})).expect("inbox", json!({"challenges": [{"name": "ann"}]}));
    ann.send("cancel", json!({})).expect("cancelled", json!({}));
    bob.send("inbox", json!({})).expect("inbox", json!({"challenges": []}));
}

#[test]
fn the_house_can_be_named() {
    let server = Server::start("");
    let mut ann = server.guest();
    ann.send("seek", json!({"opponent": "House-Perfect"}));
    ann.expect("start", json!({"opponent": {"name": "house-perfect"}}));
}

#[test]
fn a_resident_bot_is_passed_over_while_it_has_enough_games() {
    let server = Server::start("");
    let (mut bot, mut first, mut second) = (server.member("bot"), server.guest(), server.guest());
    bot.send("seek", json!({"standby": true, "at_once": 1, "me": 1})).expect("waiting", json!({}));
    first.send("seek", json!({"opponent": "bot"})).expect("start", json!({"game": 1}));
    second.send("seek", json!({"opponent": "bot"})).expect("waiting", json!({}));
    first.send("resign", json!({"game": 1}));
    second.expect("start", json!({"game": 2}));
}

#[test]
fn a_seek_that_contradicts_itself_is_refused() {
    let server = Server::start("");
    let mut ann = server.guest();
    for (seek, code) in [
        (json!({"opponent": "bob", "move_ms": 1_000}), "bad_message"),
        (json!({"opponent": "bob", "house": "first"}), "bad_message"),
        (json!({"at_once": 1}), "bad_message"),
        (json!({"at_once": 0, "standby": true}), "bad_message"),
        (json!({"opponent": " "}), "bad_name"),
    ] {
        ann.send("seek", seek).refused(code);
    }
}
