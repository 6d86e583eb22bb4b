//! One short story for each deadline, race and limit of a single game.

use std::time::Duration;

use serde_json::{Value, json};

use super::events::event_from;
use super::story::{MOMENT, Story};
use crate::limits;
use crate::manager::ConnectionId;
use crate::simulated_server::TIMES;

fn resume(me: u8) -> Value {
    json!({"type": "resume", "game": 1, "me": me})
}

fn centre() -> Value {
    json!({"type": "move", "game": 1, "square": "B2"})
}

fn rematch() -> Value {
    json!({"type": "rematch", "game": 1})
}

#[test]
fn pings_do_not_stand_in_for_hello() {
    let mut story = Story::new();
    let connection = story.open();
    story
        .waits_almost(TIMES.hello)
        .says(connection, &json!({"type": "ping"}))
        .hears(connection, "pong");
    story.waits(MOMENT).hears(connection, "limit closed");
}

#[test]
fn each_move_has_a_clock_of_its_own() {
    let mut story = Story::new();
    let (x, o) = story.pair();
    story.waits_almost(TIMES.human_move).says(x, &centre());
    story.waits_almost(TIMES.human_move).hears(o, "invitation");
    story.waits(MOMENT).hears(x, "timeout").hears(o, "timeout");
}

#[test]
fn a_seat_is_kept_for_the_grace() {
    let mut story = Story::new();
    let (x, o) = story.pair();
    story.drops(x).waits_almost(TIMES.grace).hears(o, "away");
    let x = story.join("ann");
    story.says(x, &resume(1)).hears(x, "start invitation").waits(TIMES.grace).hears(o, "back");
    story.drops(x).waits(TIMES.grace).hears(o, "away disconnected left");

    let x = story.join("ann");
    story.says(x, &resume(1)).hears(x, "disconnected");
}

#[test]
fn the_clock_runs_while_a_player_is_away() {
    let mut story = Story::new();
    let (x, o) = story.pair();
    story.waits_almost(TIMES.human_move).drops(x).waits(TIMES.grace).hears(o, "away timeout left");
}

#[test]
fn the_old_connection_closing_does_not_unseat_the_new() {
    let mut story = Story::new();
    let (old, o) = story.pair();
    let new = story.join("ann");
    story.says(new, &resume(1)).says(old, &centre()).hears(old, "replaced unknown_game");
    story.drops(old).waits(TIMES.grace).says(new, &centre()).hears(o, "invitation");
}

#[test]
fn only_its_owner_takes_a_seat() {
    let mut story = Story::new();
    let (x, o) = story.pair();
    let eve = story.join("eve");
    let ann = story.join("ann");
    for (thief, me) in [(eve, 1), (ann, 2), (x, 2), (o, 1)] {
        story.says(thief, &resume(me)).hears(thief, "unknown_game");
    }
}

#[test]
fn after_a_restart_play_waits_for_both_and_has_a_fresh_clock() {
    let mut story = Story::new();
    story.pair();
    story.waits_almost(TIMES.human_move);
    let mut story = story.restarted();
    let x = story.join("ann");
    let o = story.join("bob");
    story.says(x, &resume(1)).says(x, &centre()).hears(x, "start away not_your_turn");
    story.says(o, &resume(2)).waits_almost(TIMES.human_move);
    story.hears(x, "back invitation").hears(o, "start");
}

#[test]
fn nobody_loses_by_a_restart() {
    let mut story = Story::new();
    story.pair();
    let mut story = story.restarted();
    let o = story.join("bob");
    story.says(o, &resume(2)).waits(TIMES.grace).hears(o, "start away aborted left");
}

#[test]
fn a_rematch_needs_both() {
    let mut story = Story::new();
    let (x, o) = story.finished();
    story.says(x, &rematch()).says(x, &rematch()).hears(o, "wants_rematch");
    story.waits_almost(limits::REMATCH_TIME).says(o, &rematch());
    story.hears(x, "start").hears(o, "start invitation").waits(MOMENT).hears(x, "");
}

#[test]
fn every_way_out_of_a_rematch_is_told() {
    let ways: [fn(&mut Story, ConnectionId) -> &mut Story; 4] = [
        |story, o| story.says(o, &json!({"type": "cancel"})),
        |story, o| story.says(o, &json!({"type": "seek"})),
        |story, o| story.drops(o),
        |story, _| story.waits(limits::REMATCH_TIME),
    ];
    for leave in ways {
        let mut story = Story::new();
        let (x, o) = story.finished();
        leave(story.says(x, &rematch()), o).waits(limits::REMATCH_TIME).hears(x, "left");
        story.waits(limits::SERIES_TIME).says(x, &rematch()).hears(x, "unknown_game");
    }
}

#[test]
fn a_game_can_be_watched_in_the_batch_that_ends_it() {
    let mut story = Story::new();
    let ((x, _), fan) = (story.pair(), story.join("fan"));
    let [resign, watch] =
        ["resign", "watch"].map(|kind| event_from(&json!({"type": kind, "game": 1})));
    story.step(vec![(x, resign), (fan, watch)]);
    story.hears(fan, "position resigned");
}

#[test]
fn a_full_standby_player_serves_the_next_in_line_as_soon_as_it_can() {
    let mut story = Story::new();
    let [on_standby, greedy, next] = ["ann", "bob", "cy"].map(|name| story.join(name));
    let seek = json!({"type": "seek", "me": 2});
    story.says(on_standby, &json!({"type": "seek", "standby": true}));
    story.step((0..=limits::PER_CONNECTION).map(|_| (greedy, event_from(&seek))).collect());
    story.hears(greedy, &format!("{}waiting limit", "start ".repeat(limits::PER_CONNECTION - 1)));

    story.says(greedy, &json!({"type": "cancel"})).says(next, &seek).hears(next, "waiting");
    story.says(greedy, &json!({"type": "resign", "game": 1})).hears(next, "start");
}

#[test]
fn a_persons_seat_against_the_house_is_kept_for_its_clock() {
    let mut story = Story::new();
    let ann = story.join("ann");
    story.says(ann, &json!({"type": "seek", "house": "first", "me": 1}));
    story.drops(ann).waits_almost(TIMES.human_move);
    let ann = story.join("ann");
    story.says(ann, &resume(1)).hears(ann, "start invitation").drops(ann).waits(MOMENT);
    let ann = story.join("ann");
    story.says(ann, &resume(1)).hears(ann, "timeout");
}

#[test]
fn a_bot_or_a_person_with_many_games_has_only_the_grace_against_the_house() {
    for (kind, games) in [("bot", 1), ("human", limits::KEPT_HOUSE_GAMES + 1)] {
        let mut story = Story::new();
        let hello = json!({"name": "ann", "token": "ann".repeat(16), "kind": kind});
        let ann = story.greet(hello.clone());
        for _ in 0..games {
            story.says(ann, &json!({"type": "seek", "house": "first", "me": 1, "move_ms": 99_000}));
        }
        story.drops(ann).waits(TIMES.grace);
        let ann = story.greet(hello);
        story.says(ann, &resume(1)).hears(ann, "welcome disconnected");
    }
}

#[test]
fn time_in_which_the_server_did_not_run_is_nobodys() {
    let mut story = Story::new();
    let (x, o) = story.pair();
    let silent = story.open();
    story.drops(o).hears(x, "away");
    story.server.pause(Duration::from_hours(8));
    story.step(Vec::new());
    story.waits(MOMENT).hears(x, "").hears(silent, "");
    story.says(x, &centre()).hears(x, "");
    story.waits(TIMES.grace).hears(x, "disconnected left").hears(silent, "limit closed");
}
