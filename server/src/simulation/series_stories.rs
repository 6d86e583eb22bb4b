//! The score of a series, and the requests for its next game.

use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use ttt_protocol::internal::Name;

use super::events::event_from;
use super::story::{MOMENT, Story};
use crate::limits::{REMATCH_TIME, SERIES_REQUESTS, SERIES_TIME};
use crate::simulated_server::TIMES;
use crate::store::Upkeep;

fn rematch() -> Value {
    json!({"type": "rematch", "game": 1})
}

fn standing_rematch() -> Value {
    json!({"type": "rematch", "game": 1, "wait": true})
}

fn seek_room() -> Value {
    json!({"type": "seek", "room": "ours"})
}

#[test]
fn a_series_lapses_an_hour_after_its_last_game() {
    for (pause, points) in [(SERIES_TIME.saturating_sub(MOMENT), [1, 0]), (SERIES_TIME, [0, 0])] {
        let mut story = Story::new();
        let (ann, bob) = story.finished_in(Some("ours"));
        story.waits(pause).says(ann, &seek_room()).says(bob, &seek_room()).starts_at(ann, points);
    }
}

#[test]
fn the_hour_runs_on_through_a_restart() {
    for (minutes, points) in [(29, [1, 0]), (30, [0, 0])] {
        let mut story = Story::new();
        story.finished_in(Some("ours"));
        story.waits(Duration::from_mins(30));
        let mut story = story.restarted();
        let [ann, bob] = ["ann", "bob"].map(|name| story.join(name));
        story.waits(Duration::from_mins(minutes));
        story.says(ann, &seek_room()).says(bob, &seek_room()).starts_at(ann, points);
    }
}

#[test]
fn a_game_that_was_left_running_does_not_cost_the_score() {
    let mut story = Story::new();
    let (ann, bob) = story.finished_in(Some("ours"));
    story.says(ann, &rematch()).says(bob, &rematch());
    let mut story = story.restarted();
    let [ann, bob] = ["ann", "bob"].map(|name| story.join(name));
    story.says(ann, &seek_room()).says(bob, &seek_room()).starts_at(ann, [1, 0]);
    story.waits(TIMES.grace).says(bob, &json!({"type": "resign", "game": 3}));
    assert_eq!(story.last(bob, "game_over")["score"], json!([2, 0]));
}

#[test]
fn a_rematch_keeps_its_points_though_the_two_have_begun_another_game() {
    let mut story = Story::new();
    let (ann, bob) = story.finished();
    for name in ["ann", "bob"] {
        let second = story.join(name);
        story.says(second, &json!({"type": "seek"}));
    }
    story.says(ann, &rematch()).says(bob, &rematch()).starts_at(ann, [1, 0]);
}

#[test]
fn a_request_that_waits_stands_until_the_friend_returns() {
    let mut story = Story::new();
    let (ann, bob) = story.finished();
    story.says(ann, &standing_rematch()).drops(bob).hears(ann, "left");
    story.waits_almost(SERIES_TIME).hears(ann, "");
    let bob = story.join_hearing("bob", "welcome wants_rematch");
    story.says(bob, &rematch()).hears(ann, "back start").starts_at(bob, [0, 1]);
}

#[test]
fn a_request_that_does_not_wait_ends_with_left() {
    let mut story = Story::new();
    let (ann, bob) = story.finished();
    story.says(ann, &rematch()).drops(bob).hears(ann, "left");
    let bob = story.join("bob");
    story.says(bob, &rematch()).hears(ann, "wants_rematch").hears(bob, "");
}

#[test]
fn a_request_that_waits_is_told_of_every_end_of_its_series() {
    let ends: [fn(&mut Story); 3] = [
        |story| _ = story.waits(SERIES_TIME),
        |story| {
            story.server.pause(SERIES_TIME);
            story.step(Vec::new());
        },
        |story| {
            let seekers = [story.join("ann"), story.join_hearing("bob", "welcome wants_rematch")];
            story.drops(seekers[1]).skip();
            let bob = story.greet(json!({"name": "bob", "token": "bob".repeat(16)}));
            story.says(seekers[0], &json!({"type": "seek"})).says(bob, &json!({"type": "seek"}));
        },
    ];
    for end in ends {
        let mut story = Story::new();
        let (ann, bob) = story.finished();
        story.drops(bob).says(ann, &standing_rematch()).hears(ann, "left left");
        end(&mut story);
        story.hears(ann, "unknown_game").waits(SERIES_TIME).hears(ann, "");
    }
}

#[test]
fn a_request_that_waits_ends_with_its_connection() {
    let mut story = Story::new();
    let (ann, bob) = story.finished();
    story.says(ann, &standing_rematch()).drops(ann).hears(bob, "wants_rematch left");
    story.join_hearing("bob", "welcome");
}

#[test]
fn repeating_a_declined_request_is_answered_and_does_not_nag() {
    let mut story = Story::new();
    let (ann, bob) = story.finished();
    story.says(ann, &standing_rematch()).says(bob, &json!({"type": "cancel"})).hears(ann, "left");
    story.says(ann, &standing_rematch()).hears(ann, "left").hears(bob, "wants_rematch cancelled");
}

#[test]
fn a_request_is_told_when_another_connection_of_its_name_takes_over() {
    let mut story = Story::new();
    let (laptop, bob) = story.finished();
    let phone = story.join("ann");
    story.says(laptop, &standing_rematch()).says(phone, &rematch());
    story.hears(laptop, "unknown_game left").hears(bob, "wants_rematch left wants_rematch");
    story.waits(REMATCH_TIME).hears(phone, "left");
}

#[test]
fn a_request_is_told_when_the_series_goes_on_without_its_connection() {
    let mut story = Story::new();
    let (laptop, bob) = story.finished_in(Some("ours"));
    let phone = story.join("ann");
    story.says(laptop, &rematch()).says(phone, &seek_room()).says(bob, &rematch());
    story.hears(laptop, "left").starts_at(phone, [1, 0]);
}

#[test]
fn two_requests_in_one_batch_make_one_game() {
    for wishes in [[rematch(), seek_room()], [seek_room(), rematch()], [seek_room(), seek_room()]] {
        let mut story = Story::new();
        let (ann, bob) = story.finished_in(Some("ours"));
        story.step(vec![(ann, event_from(&wishes[0])), (bob, event_from(&wishes[1]))]);
        story.hears(bob, "wants_rematch start invitation").starts_at(bob, [0, 1]);
        let counts = story.server.engine.manager.counts();
        assert_eq!((counts.games, counts.seeks), (1, 0));
    }
}

#[test]
fn a_friend_cannot_be_flooded_with_requests_and_can_still_be_accepted() {
    let mut story = Story::new();
    let (ann, bob) = story.finished_in(Some("ours"));
    let nagging = (0..SERIES_REQUESTS).flat_map(|_| [seek_room(), json!({"type": "cancel"})]);
    story.step(nagging.map(|message| (ann, event_from(&message))).collect());
    story.skip().says(ann, &seek_room()).says(ann, &rematch());
    story.hears(ann, "limit limit").hears(bob, "");

    story.says(bob, &rematch()).hears(ann, "wants_rematch");
    story.says(ann, &seek_room()).starts_at(ann, [1, 0]);
}

#[test]
fn the_house_goes_on_with_a_series_after_a_restart() {
    let mut story = Story::new();
    let ann = story.join("ann");
    story.says(ann, &json!({"type": "seek", "house": "first"}));
    story.says(ann, &json!({"type": "resign", "game": 1}));
    let mut story = story.restarted();
    let ann = story.join("ann");
    story.says(ann, &rematch()).starts_at(ann, [0, 1]);
}

#[test]
fn a_freed_name_keeps_its_series_and_a_forgotten_or_pruned_one_does_not() {
    type Command = fn(&mut Upkeep, &Name);
    let commands: [(Command, &str, [u32; 2]); 3] = [
        (|upkeep, bob| _ = upkeep.free(bob).unwrap(), "", [1, 0]),
        (|upkeep, bob| _ = upkeep.forget(bob).unwrap(), "unknown_game", [0, 0]),
        (
            |upkeep, _| _ = upkeep.prune(SystemTime::now() + SERIES_TIME).unwrap(),
            "unknown_game",
            [0, 0],
        ),
    ];
    for (command, answer, points) in commands {
        let mut story = Story::new();
        story.finished_in(Some("ours"));
        let mut story = story.restarted_after(|database| {
            command(&mut Upkeep::open(database).unwrap(), &Name::parse("bob").unwrap());
        });
        let [ann, bob] = ["ann", "bob"].map(|name| story.join(name));
        story.says(ann, &rematch()).hears(ann, answer);
        story.says(ann, &seek_room()).says(bob, &seek_room()).starts_at(ann, points);
    }
}

#[test]
fn a_running_game_of_a_forgotten_name_is_aborted_outside_any_series() {
    let mut story = Story::new();
    story.pair_in(Some("ours"));
    let mut story = story.restarted_after(|database| {
        Upkeep::open(database).unwrap().forget(&Name::parse("bob").unwrap()).unwrap();
    });
    let ann = story.join("ann");
    story.says(ann, &json!({"type": "resume", "game": 1, "me": 1})).says(ann, &rematch());
    story.hears(ann, "aborted unknown_game");
    assert_eq!(story.last(ann, "game_over").get("score"), None);
}
