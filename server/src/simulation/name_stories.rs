//! Names that change while memory is ahead of the store.

use serde_json::{Value, json};

use super::events::event_from;
use super::story::Story;
use crate::limits;
use crate::manager::{ConnectionEvent, ConnectionId};

fn rename(connection: ConnectionId, name: &str) -> (ConnectionId, ConnectionEvent) {
    (connection, event_from(&json!({"type": "rename", "name": name})))
}

/// The greeting of whoever first claimed `first_name`.
fn hello(name: &str, first_name: &str) -> Value {
    json!({"type": "hello", "protocol": 1, "name": name, "token": first_name.repeat(16)})
}

/// The names of X and O in game 1, as the store has them.
fn players(story: &mut Story) -> Value {
    let fan = story.greet(json!({}));
    let game = &story.says(fan, &json!({"type": "games"})).last(fan, "games")["games"][0];
    json!([game["x"]["name"], game["o"]["name"]])
}

#[test]
fn two_names_swap_in_one_batch() {
    let mut story = Story::new();
    let (ann, bob) = story.finished();
    story.step(vec![rename(ann, "spare"), rename(bob, "ann"), rename(ann, "bob")]);
    story.hears(ann, "renamed renamed").hears(bob, "renamed");

    let mut story = story.restarted();
    assert_eq!(players(&mut story), json!(["bob", "ann"]));
    for (first_name, words) in [("ann", "welcome"), ("bob", "name_taken closed")] {
        let connection = story.greet(hello("bob", first_name));
        story.hears(connection, words);
    }
}

#[test]
fn an_old_name_is_free_in_the_batch_that_gives_it_up() {
    let mut story = Story::new();
    let (ann, _) = story.finished();
    let [heir, late] = [story.open(), story.open()];
    story.step(vec![
        rename(ann, "ada"),
        (ann, ConnectionEvent::Closed),
        (heir, event_from(&hello("ann", "heir"))),
        (late, event_from(&hello("ada", "late"))),
    ]);
    story.hears(heir, "welcome").hears(late, "name_taken closed");
    assert_eq!(players(&mut story.restarted()), json!(["ada", "bob"]));
}

#[test]
fn of_two_who_want_one_name_in_one_batch_the_first_gets_it() {
    let mut story = Story::new();
    let (ann, bob) = story.finished();
    story.step(vec![rename(ann, "cy"), rename(bob, "CY")]);
    story.hears(ann, "renamed").hears(bob, "name_taken");
}

#[test]
fn a_guest_loses_its_name_in_the_batch_of_its_first_game() {
    let mut story = Story::new();
    let ann = story.join("ann");
    let guest = story.greet(json!({"name": "ed"}));
    story.step(vec![
        (guest, event_from(&json!({"type": "seek", "house": "first", "me": 1}))),
        rename(ann, "ed"),
        (guest, ConnectionEvent::Closed),
    ]);
    story.hears(ann, "renamed");
    assert_eq!(players(&mut story.restarted()), json!(["guest-1", "house-first"]));
}

#[test]
fn a_waiting_seek_meets_whoever_waits_for_its_new_name() {
    let mut story = Story::new();
    let [ann, bob] = ["ann", "bob"].map(|name| story.join(name));
    story.says(bob, &json!({"type": "seek", "opponent": "ada", "me": 1}));
    story.says(ann, &json!({"type": "seek"})).step(vec![rename(ann, "Ada")]);
    story.hears(ann, "waiting renamed start");
}

#[test]
fn an_opponent_cannot_be_flooded_with_new_names() {
    let mut story = Story::new();
    let (ann, bob) = story.pair();
    story.step((0..=limits::RENAMES).map(|number| rename(ann, &format!("ann {number}"))).collect());
    let told = "renamed ".repeat(limits::RENAMES as usize);
    story.hears(ann, &format!("{told}limit")).hears(bob, told.trim_end());
}
