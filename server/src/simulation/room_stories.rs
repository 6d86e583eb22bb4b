//! When a room belongs to two friends, and when it is open again.

use serde_json::{Value, json};

use super::story::{MOMENT, Story};
use crate::limits::SERIES_TIME;
use crate::manager::ConnectionId;

fn seek_room() -> Value {
    json!({"type": "seek", "room": "ours"})
}

fn rematch() -> Value {
    json!({"type": "rematch", "game": 1})
}

fn cancel() -> Value {
    json!({"type": "cancel"})
}

/// After a game with bob, ann waits in their room, and so does cy.
fn held_room(story: &mut Story) -> [ConnectionId; 3] {
    let (ann, bob) = story.finished_in(Some("ours"));
    let cy = story.join("cy");
    story.says(ann, &seek_room()).says(cy, &seek_room());
    story.hears(ann, "waiting occupied").hears(bob, "wants_rematch").hears(cy, "waiting occupied");
    [ann, bob, cy]
}

#[track_caller]
fn assert_plays(story: &Story, connection: ConnectionId, game: u64, opponent: &str) {
    let start = story.last(connection, "start");
    assert_eq!((&start["game"], &start["opponent"]["name"]), (&json!(game), &json!(opponent)));
}

#[test]
fn a_held_seek_fits_the_friend_however_it_asks() {
    let by_name = json!({"type": "seek", "room": "ours", "opponent": "ann"});
    for wish in [seek_room(), rematch(), by_name] {
        let mut story = Story::new();
        let [ann, bob, cy] = held_room(&mut story);
        story.says(bob, &wish).hears(ann, "start").starts_at(ann, [1, 0]).hears(cy, "");
    }
}

#[test]
fn a_seek_that_names_the_friend_is_accepted_in_either_way() {
    for wish in [seek_room(), rematch()] {
        let mut story = Story::new();
        let (ann, bob) = story.finished_in(Some("ours"));
        story.says(ann, &json!({"type": "seek", "room": "ours", "opponent": "bob"}));
        story.says(bob, &wish).hears(bob, "wants_rematch start invitation").starts_at(bob, [0, 1]);
    }
}

#[test]
fn a_person_on_standby_serves_its_friend_again_and_others_too() {
    let mut story = Story::new();
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|name| story.join(name));
    story.says(bob, &json!({"type": "seek", "room": "ours", "standby": true}));
    story.says(ann, &seek_room()).says(bob, &json!({"type": "resign", "game": 1}));
    story.says(ann, &seek_room()).starts_at(ann, [1, 0]).says(cy, &seek_room());
    assert_plays(&story, cy, 3, "bob");
}

#[test]
fn every_way_of_leaving_opens_the_room() {
    let ways: [fn(&mut Story, ConnectionId) -> &mut Story; 4] = [
        |story, bob| story.says(bob, &cancel()),
        |story, bob| story.says(bob, &json!({"type": "seek"})),
        |story, bob| story.drops(bob),
        |story, _| story.waits(SERIES_TIME),
    ];
    for leave in ways {
        let mut story = Story::new();
        let [_, bob, cy] = held_room(&mut story);
        leave(&mut story, bob);
        assert_plays(&story, cy, 2, "ann");
    }
}

#[test]
fn after_a_cancel_a_third_who_waits_comes_before_the_friends_request() {
    let mut story = Story::new();
    let (ann, bob) = story.finished_in(Some("ours"));
    let cy = story.join("cy");
    story.says(cy, &seek_room()).says(bob, &json!({"type": "rematch", "game": 1, "wait": true}));
    story.says(ann, &cancel()).says(ann, &seek_room());
    assert_plays(&story, ann, 2, "cy");
}

#[test]
fn an_idle_server_wakes_to_open_the_room() {
    let mut story = Story::new();
    let [.., cy] = held_room(&mut story);
    story.waits_almost(SERIES_TIME).hears(cy, "");
    assert_eq!(story.server.engine.manager.next_deadline(), Some(story.server.now() + MOMENT));
}

#[test]
fn the_room_is_theirs_again_when_the_friend_is_back() {
    let mut story = Story::new();
    let (ann, bob) = story.finished_in(Some("ours"));
    story.says(ann, &seek_room()).drops(bob);
    let bob = story.join_hearing("bob", "welcome wants_rematch");
    let cy = story.join("cy");
    story.says(cy, &seek_room()).hears(cy, "waiting occupied");
    story.says(bob, &seek_room()).starts_at(bob, [0, 1]);
}

#[test]
fn replacing_a_dead_connection_does_not_open_the_room() {
    let mut story = Story::new();
    let [_, dead, cy] = held_room(&mut story);
    let replaces = story.last(dead, "welcome")["connection_id"].clone();
    let token = "bob".repeat(16);
    let bob =
        story.greet(json!({"kind": "human", "name": "bob", "token": token, "replaces": replaces}));
    story.hears(dead, "replaced closed").hears(bob, "welcome wants_rematch").hears(cy, "");
}

#[test]
fn a_second_seek_stays_held_when_the_series_goes_on() {
    let mut story = Story::new();
    let [_, bob, cy] = held_room(&mut story);
    let phone = story.join("ann");
    story.says(phone, &seek_room()).says(bob, &rematch()).hears(cy, "");
}

#[test]
fn the_end_of_an_older_series_does_not_open_a_newer_ones_room() {
    let ends: [fn(&mut Story, ConnectionId) -> &mut Story; 2] =
        [|story, ann| story.says(ann, &cancel()), |story, _| story.waits(SERIES_TIME / 2)];
    for end in ends {
        let mut story = Story::new();
        let (ann, bob) = story.finished();
        let [cy, di] = ["cy", "di"].map(|name| story.join(name));
        story.waits(SERIES_TIME / 2).says(bob, &seek_room()).says(cy, &seek_room());
        story.says(bob, &json!({"type": "resign", "game": 2}));
        story.says(cy, &seek_room()).says(di, &seek_room());
        end(&mut story, ann).hears(di, "waiting occupied");
    }
}

#[test]
fn a_held_seek_follows_either_friend_through_a_rename() {
    let mut story = Story::new();
    let [ann, bob, cy] = held_room(&mut story);
    story.says(bob, &json!({"type": "rename", "name": "Robert"}));
    story.says(ann, &json!({"type": "rename", "name": "Ada"}));
    story.says(cy, &json!({"type": "rename", "name": "bob"})).hears(cy, "renamed");
    story.says(bob, &seek_room());
    assert_plays(&story, bob, 2, "Ada");
}

#[test]
fn the_friend_hears_left_once_nobody_waits_for_it() {
    let mut story = Story::new();
    let (laptop, bob) = story.finished_in(Some("ours"));
    let phone = story.join("ann");
    story.join("bob");
    story.says(laptop, &seek_room()).says(phone, &seek_room()).drops(laptop);
    story.hears(bob, "wants_rematch wants_rematch").drops(phone).hears(bob, "left");
}

#[test]
fn nobody_hears_left_of_a_game_that_runs() {
    let mut story = Story::new();
    let (ann, bob) = story.pair_in(Some("ours"));
    let cy = story.join("cy");
    story.says(cy, &seek_room()).says(ann, &cancel()).says(ann, &seek_room()).hears(bob, "");
    assert_plays(&story, cy, 2, "ann");
}

#[test]
fn going_back_to_an_older_friend_asks_that_one_and_opens_the_newer_ones_room() {
    let mut story = Story::new();
    let (ann, bob) = story.finished_in(Some("ours"));
    let [cy, di] = ["cy", "di"].map(|name| story.join(name));
    story.says(bob, &cancel()).says(bob, &seek_room()).says(cy, &seek_room());
    story.says(bob, &json!({"type": "resign", "game": 2}));
    story.says(cy, &seek_room()).says(di, &seek_room()).skip();

    story.says(bob, &json!({"type": "seek", "room": "ours", "opponent": "ann"}));
    story.hears(ann, "wants_rematch");
    assert_plays(&story, di, 3, "cy");
}

#[test]
fn a_bot_under_a_persons_name_cannot_flood_the_friend() {
    let mut story = Story::new();
    let (_, bob) = story.finished_in(Some("ours"));
    let bot = story.greet(json!({"name": "ann", "token": "ann".repeat(16)}));
    story.says(bot, &seek_room()).says(bot, &cancel()).hears(bob, "");
}
