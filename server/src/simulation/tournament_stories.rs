//! A story for each of a tournament's rules. A `tournament` or `entry` is heard as its status.

use std::time::Duration;

use serde_json::{Value, json};
use ttt_protocol::internal::tournament::MOST_IN_A_ROUND_ROBIN;

use super::story::{MOMENT, Story};
use crate::limits;
use crate::manager::ConnectionId;
use crate::simulated_server::TIMES;

/// A tournament, and a host who has stopped following it.
struct Hosted {
    story: Story,
    host: ConnectionId,
    code: Value,
}

impl Hosted {
    fn new(system: &str, mut terms: Value) -> Self {
        let mut story = Story::new();
        let first = story.join("host");
        terms["type"] = "host".into();
        terms["system"] = system.into();
        story.says(first, &terms).hears(first, "open");
        let code = story.last(first, "tournament")["tournament"].clone();
        story.drops(first);
        Self { host: story.join("host"), story, code }
    }

    /// One without pauses, which these names have joined and the host has begun.
    fn begun<const N: usize>(system: &str, names: [&str; N]) -> (Self, [ConnectionId; N]) {
        let mut hosted = Self::new(system, json!({"pause_ms": 0, "move_ms": 3_600_000}));
        let entrants = names.map(|name| hosted.enter(name));
        hosted.sends(hosted.host, "begin").skip();
        (hosted, entrants)
    }

    fn sends(&mut self, connection: ConnectionId, kind: &str) -> &mut Story {
        self.story.says(connection, &json!({"type": kind, "tournament": self.code}))
    }

    fn enter(&mut self, name: &str) -> ConnectionId {
        let connection = self.story.join(name);
        self.sends(connection, "join");
        connection
    }

    fn removes(&mut self, name: &str) -> &mut Story {
        self.story.says(self.host, &json!({"type": "leave", "tournament": self.code, "name": name}))
    }

    fn resigns(&mut self, connection: ConnectionId) -> &mut Story {
        let game = self.story.last(connection, "start")["game"].clone();
        self.story.says(connection, &json!({"type": "resign", "game": game}))
    }

    fn state(&mut self) -> Value {
        let follower = self.story.greet(json!({}));
        self.sends(follower, "follow").drops(follower).last(follower, "tournament").clone()
    }

    /// Like `ann 2, bob 0`.
    fn standings(&mut self) -> String {
        let row = |row: &Value| format!("{} {}", row["name"].as_str().unwrap(), row["points"]);
        self.state()["standings"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(", ")
    }

    fn restarted(self) -> Self {
        Self { story: self.story.restarted(), ..self }
    }
}

#[test]
fn a_match_is_a_game_with_each_side_and_people_get_a_pause() {
    let mut hosted = Hosted::new("swiss", json!({}));
    let [ann, bob] = ["ann", "bob"].map(|name| hosted.enter(name));
    hosted.sends(hosted.host, "begin").hears(ann, "open start invitation").hears(bob, "open start");
    assert_eq!(hosted.story.last(ann, "start")["tournament"], hosted.code);
    assert_eq!(hosted.story.last(ann, "invitation")["time_ms"], 20_000);

    let story = hosted.resigns(bob).skip();
    story.says(ann, &json!({"type": "rematch", "game": 1})).hears(ann, "unknown_game");
    story.waits_almost(Duration::from_secs(3)).hears(bob, "");
    story.waits(MOMENT).hears(ann, "start").hears(bob, "start invitation");
    hosted.resigns(bob).hears(ann, "resigned finished");
    let entry = hosted.story.last(ann, "entry");
    assert_eq!([&entry["rank"], &entry["points"]], [1, 2]);
    assert_eq!(hosted.story.last(ann, "start")["score"], Value::Null);
}

#[test]
fn seeds_go_by_rating_and_a_level_knockout_by_time() {
    let mut hosted = Hosted::new("knockout", json!({"pause_ms": 0}));
    hosted.story.finished();
    let [bob, cy, ann] = ["bob", "cy", "ann"].map(|name| hosted.enter(name));
    hosted.sends(hosted.host, "begin");
    let players: Vec<_> =
        (0..2).map(|at| hosted.state()["matches"][at]["players"].clone()).collect();
    assert_eq!(players, [json!(["ann", null]), json!(["cy", "bob"])]);

    for (game, x, millis) in [(2, cy, 250), (3, bob, 150)] {
        hosted.story.waits(Duration::from_millis(millis));
        hosted.story.says(x, &json!({"type": "move", "game": game, "square": "B2"}));
        hosted.resigns(x);
    }
    assert_eq!(hosted.story.last(cy, "entry")["out"], true);
    assert_eq!(hosted.story.last(ann, "start")["opponent"]["name"], "bob");
    let rows = hosted.state()["standings"].clone();
    assert_eq!([&rows[0]["time_ms"], &rows[2]["time_ms"]], [150, 250]);
}

#[test]
fn an_absent_entrant_is_waited_for_once_until_it_joins_again() {
    let mut hosted = Hosted::new("round_robin", json!({"pause_ms": 0, "move_ms": 3_600_000}));
    let [ann, bob, cy, di] = ["ann", "bob", "cy", "di"].map(|name| hosted.enter(name));
    hosted.story.drops(di);
    hosted.sends(hosted.host, "begin").skip().waits_almost(TIMES.grace);
    assert_eq!(hosted.standings(), "ann 0, bob 0, cy 0, di 0");
    hosted.story.waits(MOMENT);
    assert_eq!(hosted.standings(), "cy 2, ann 0, bob 0, di 0");

    hosted.resigns(bob);
    hosted.resigns(bob);
    assert_eq!(hosted.standings(), "ann 2, bob 2, cy 2, di 0", "it was waited for again");
    let di = hosted.enter("di");
    hosted.story.drops(di);
    hosted.resigns(cy);
    hosted.resigns(cy);
    assert_eq!(hosted.standings(), "ann 4, bob 2, cy 2, di 0", "it was not waited for anew");
    hosted.story.skip();
    hosted.enter("di");
    hosted.story.hears(ann, "start invitation");
}

#[test]
fn while_most_are_absent_nothing_is_lost_and_then_all_have_the_grace() {
    let (mut hosted, entrants) = Hosted::begun("swiss", ["ann", "bob", "cy", "di"]);
    for entrant in entrants {
        hosted.story.drops(entrant);
    }
    hosted.story.waits(TIMES.grace).waits(Duration::from_hours(1));
    assert_eq!(hosted.state()["paused"], true);
    hosted.enter("ann");
    hosted.enter("bob");
    hosted.story.waits_almost(TIMES.grace);
    assert_eq!(hosted.standings(), "ann 0, bob 0, cy 0, di 0");
    hosted.story.waits(MOMENT);
    assert_eq!(hosted.standings(), "ann 2, bob 2, cy 0, di 0");
}

#[test]
fn a_final_is_played_though_all_who_are_out_have_gone_home() {
    let (mut hosted, entrants) =
        Hosted::begun("knockout", ["a", "b", "c", "d", "e", "f", "g", "h"]);
    for &loser in entrants[1..].iter().rev() {
        hosted.resigns(loser);
        hosted.resigns(loser).drops(loser);
    }
    assert_eq!(hosted.story.last(entrants[0], "entry")["status"], "finished");
    assert!(hosted.standings().starts_with("a 6, b 4, c 2, d 2, e 0"));
}

#[test]
fn leaving_takes_the_entry_away_and_later_resigns_for_good() {
    let mut hosted = Hosted::new("swiss", json!({"pause_ms": 0}));
    let [ann, _, cy] = ["ann", "bob", "cy"].map(|name| hosted.enter(name));
    hosted.sends(ann, "leave").hears(ann, "open left");
    hosted.sends(ann, "join").hears(ann, "open");
    hosted.removes("CY").hears(cy, "open left");
    hosted.removes("cy");
    hosted.story.hears(hosted.host, "open unknown_player");
    assert_eq!(hosted.standings(), "bob 0, ann 0");

    let mut hosted = hosted.restarted();
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|name| hosted.enter(name));
    let host = hosted.story.join("host");
    hosted.sends(host, "begin").hears(cy, "left").skip();
    hosted.sends(ann, "leave").hears(ann, "resigned left").hears(bob, "resigned finished");
    hosted.sends(ann, "join").hears(ann, "left");
    assert_eq!(hosted.standings(), "bob 2, ann 0");
}

#[test]
fn a_newer_connection_gets_the_games_and_a_rename_keeps_the_entry() {
    let (mut hosted, [old, bob]) = Hosted::begun("swiss", ["ann", "bob"]);
    let new = hosted.enter("ann");
    hosted.story.hears(new, "running start invitation").hears(old, "running replaced");
    assert_eq!(hosted.story.last(old, "entry")["replaced"], true);
    hosted.sends(new, "join").hears(new, "running").drops(old);
    hosted.story.says(new, &json!({"type": "rename", "name": "Annie"})).skip();
    hosted.resigns(bob).hears(new, "resigned start");
    assert_eq!(hosted.standings(), "Annie 1, bob 0");
}

#[test]
fn after_a_restart_a_game_goes_on_or_is_played_anew() {
    let (mut hosted, [_, bob]) = Hosted::begun("swiss", ["ann", "bob"]);
    hosted.resigns(bob);
    let mut hosted = hosted.restarted();
    let [_, bob] = ["ann", "bob"].map(|name| hosted.enter(name));
    hosted.story.hears(bob, "running start invitation");

    let mut hosted = hosted.restarted();
    let ann = hosted.enter("ann");
    hosted.story.skip().waits(TIMES.grace).hears(ann, "aborted");
    let bob = hosted.enter("bob");
    hosted.resigns(bob);
    let played = &hosted.state()["matches"][0];
    assert_eq!([&played["games"], &played["points"]], [&json!([1, 2, 3]), &json!([2, 0])]);
}

#[test]
fn the_host_ends_it_and_then_the_store_answers() {
    let (mut hosted, [ann, bob]) = Hosted::begun("swiss", ["ann", "bob"]);
    hosted.resigns(ann).skip();
    hosted.sends(hosted.host, "end").hears(bob, "aborted finished");
    assert!(hosted.story.server.engine.manager.holds_no_tournament());

    let host = hosted.host;
    let late = hosted.story.join("cy");
    hosted.story.skip();
    for (who, kind, answer) in [
        (host, "end", "finished"),
        (host, "begin", "not_allowed"),
        (ann, "end", "not_allowed"),
        (ann, "join", "finished"),
        (late, "join", "not_allowed"),
        (late, "follow", "finished"),
    ] {
        hosted.sends(who, kind).hears(who, answer);
    }
    assert_eq!(hosted.standings(), "bob 1, ann 0");
}

#[test]
fn a_follower_hears_at_most_twice_a_second_of_one_tournament_and_of_its_end() {
    let mut hosted = Hosted::new("swiss", json!({}));
    let fan = hosted.story.greet(json!({}));
    hosted.sends(fan, "follow").hears(fan, "welcome open");
    hosted.enter("ann");
    hosted.enter("bob");
    hosted.story.waits_almost(Duration::from_millis(500)).hears(fan, "");
    hosted.story.waits(MOMENT).hears(fan, "open");
    assert_eq!(hosted.story.last(fan, "tournament")["standings"][1]["name"], "bob");
    hosted.sends(hosted.host, "end").hears(fan, "");
    hosted.story.says(hosted.host, &json!({"type": "rename", "name": "Teacher"}));
    hosted.story.waits(Duration::from_millis(500)).hears(fan, "finished");
    assert_eq!(hosted.story.last(fan, "tournament")["host"], "Teacher");
    assert!(hosted.story.server.engine.manager.holds_no_tournament());
}

#[test]
fn one_in_which_nothing_happens_for_a_week_ends() {
    let mut hosted = Hosted::new("swiss", json!({}));
    hosted.story.waits(Duration::from_hours(24));
    let ann = hosted.enter("ann");
    hosted.story.waits_almost(limits::IDLE_TOURNAMENT).hears(ann, "open");
    hosted.story.waits(MOMENT).hears(ann, "finished");
}

#[test]
fn entrants_and_a_hosts_tournaments_are_limited() {
    let mut hosted = Hosted::new("round_robin", json!({}));
    for number in 0..MOST_IN_A_ROUND_ROBIN {
        hosted.enter(&format!("p{number}"));
    }
    let late = hosted.enter("late");
    let again = hosted.enter("p0");
    hosted.story.hears(late, "limit").hears(again, "open");

    let (host, another) = (hosted.host, json!({"type": "host", "system": "swiss"}));
    for _ in 1..limits::TOURNAMENTS_OF_A_HOST {
        hosted.story.says(host, &another).hears(host, "open");
    }
    hosted.story.says(host, &another).hears(host, "limit");
    hosted.sends(host, "end").says(host, &another).hears(host, "finished open");
}

#[test]
fn bad_terms_are_refused() {
    let mut story = Story::new();
    let host = story.join("host");
    for (field, value, code) in [
        ("system", json!("ladder"), "bad_message"),
        ("variant", json!("chess"), "bad_message"),
        ("rounds", json!(0), "bad_message"),
        ("move_ms", json!(99), "bad_message"),
        ("pause_ms", json!(60_001), "bad_message"),
        ("title", json!("x".repeat(65)), "bad_name"),
        ("title", json!("\u{1b}[2J"), "bad_name"),
    ] {
        let mut asked = json!({"type": "host", "system": "swiss"});
        asked[field] = value;
        story.says(host, &asked).hears(host, code);
    }
}
