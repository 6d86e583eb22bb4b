//! Ultimate beside the classic game: who hears of it, and the house that searches.

use std::time::Duration;

use serde_json::{Value, json};

use super::events::event_from;
use super::story::Story;
use crate::limits;
use crate::manager::ConnectionId;

impl Story {
    /// A person with a claimed name, whose client plays Ultimate.
    fn join_knowing(&mut self, name: &str) -> ConnectionId {
        let token = name.repeat(16);
        let variants = ["chess", "ultimate"];
        let hello = json!({"kind": "human", "name": name, "token": token, "variants": variants});
        let connection = self.greet(hello);
        self.hears(connection, "welcome");
        connection
    }

    /// Game 1, between ann and bob in the room "a", with X to move.
    fn pair_for_ultimate(&mut self) -> (ConnectionId, ConnectionId) {
        let [x, o] = ["ann", "bob"].map(|name| self.join_knowing(name));
        self.says(x, &seek(json!({"room": "a", "me": 1}))).says(o, &seek(json!({"room": "a"})));
        self.hears(x, "waiting start invitation").hears(o, "start");
        (x, o)
    }
}

fn seek(mut fields: Value) -> Value {
    fields["type"] = "seek".into();
    fields["variant"] = "ultimate".into();
    fields
}

#[test]
fn seeks_fit_only_in_the_same_variant() {
    for fields in [json!({}), json!({"room": "a"}), json!({"opponent": "ann"})] {
        let mut story = Story::new();
        let [ann, bob] = ["ann", "bob"].map(|name| story.join_knowing(name));
        story.says(ann, &json!({"type": "seek", "room": fields["room"]}));
        story.says(bob, &seek(fields.clone()));
        story.hears(ann, "waiting").hears(bob, "waiting");
        story.says(ann, &seek(json!({"room": fields["room"], "me": 2})));
        story.hears(ann, "start").hears(bob, "start invitation");
        assert_eq!(story.last(ann, "start")["variant"], "ultimate");
    }
}

#[test]
fn an_illegal_square_is_told_which_board_is_due() {
    let mut story = Story::new();
    let (x, o) = story.pair_for_ultimate();
    story.says(x, &json!({"type": "move", "game": 1, "square": [4, 4]})).hears(o, "invitation");
    for square in [json!("A3"), json!([0, 0]), json!("e5")] {
        story.says(o, &json!({"type": "move", "game": 1, "square": square}));
        story.hears(o, "illegal_move invitation");
        let message = story.last(o, "error")["message"].as_str().unwrap();
        assert!(message.ends_with("in the centre board, D4 to F6"), "{message}");
    }
}

#[test]
fn a_client_that_has_not_named_ultimate_hears_nothing_of_it() {
    let mut story = Story::new();
    let (x, o) = story.pair_for_ultimate();
    story.says(o, &seek(json!({"opponent": "ann"})));
    story.says(o, &json!({"type": "host", "system": "swiss", "variant": "ultimate"}));
    let code = story.last(o, "tournament")["tournament"].clone();
    let old = story.skip().join("ann");
    assert_eq!(story.last(old, "welcome")["seats"], json!([]));

    story.says(old, &json!({"type": "inbox"})).says(x, &json!({"type": "inbox"})).skip();
    assert_eq!(story.last(old, "inbox")["seats"], json!([]));
    assert_eq!(story.last(old, "inbox")["challenges"], json!([]));
    assert_eq!(story.last(x, "inbox")["seats"][0]["variant"], "ultimate");
    assert_eq!(
        story.last(x, "inbox")["challenges"],
        json!([{"name": "bob", "variant": "ultimate"}])
    );

    let refused = [
        seek(json!({})),
        json!({"type": "watch", "game": 1}),
        json!({"type": "resume", "game": 1, "me": 1}),
        json!({"type": "rematch", "game": 1}),
        json!({"type": "games", "variant": "ultimate"}),
        json!({"type": "leaderboard", "variant": "ultimate"}),
        json!({"type": "player", "name": "ann", "variant": "ultimate"}),
        json!({"type": "host", "system": "swiss", "variant": "ultimate"}),
        json!({"type": "join", "tournament": code}),
        json!({"type": "follow", "tournament": code}),
    ];
    for request in &refused {
        story.says(old, request).hears(old, "unsupported_variant");
    }
    // What is over is answered from the store.
    story.says(o, &json!({"type": "resign", "game": 1}));
    story.says(o, &json!({"type": "end", "tournament": code})).drops(x);
    story.says(o, &json!({"type": "rematch", "game": 1, "wait": true}));
    for request in &refused {
        story.says(old, request).hears(old, "unsupported_variant");
    }
}

#[test]
fn a_series_keeps_its_variant_through_a_restart_and_each_variant_has_its_ratings() {
    let mut story = Story::new();
    let (_, o) = story.pair_for_ultimate();
    story.says(o, &json!({"type": "resign", "game": 1}));

    let mut story = story.restarted();
    let [ann, bob] = ["ann", "bob"].map(|name| story.join_knowing(name));
    story.says(ann, &json!({"type": "rematch", "game": 1})).says(bob, &seek(json!({"room": "a"})));
    assert_eq!(story.last(bob, "opponent")["variant"], "ultimate");
    story.starts_at(ann, [1, 0]);
    assert_eq!(story.last(ann, "start")["variant"], "ultimate");
    assert_eq!(story.last(ann, "start")["you"]["rating"], 1662);
    story.says(ann, &json!({"type": "seek", "house": "perfect"}));
    assert_eq!(story.last(ann, "start")["you"]["rating"], 1500);
}

#[test]
fn a_game_whose_variant_is_damaged_hides_no_other_from_a_history() {
    for (older, damaged) in [("classic", "ultimate"), ("ultimate", "classic")] {
        let mut story = Story::new();
        let ann = story.join_knowing("ann");
        let seek_in = |variant| json!({"type": "seek", "variant": variant, "house": "first"});
        story.says(ann, &seek_in(older)).says(ann, &json!({"type": "resign", "game": 1}));
        story.says(ann, &seek_in(damaged));

        let mut story = story.restarted_after(|database| {
            let sql = "UPDATE games SET variant = 1 - variant WHERE id = 2";
            rusqlite::Connection::open(database).unwrap().execute(sql, []).unwrap();
        });
        let ann = story.join_knowing("ann");
        story.says(ann, &json!({"type": "games", "variant": older, "player": "ann"}));
        let games = &story.last(ann, "games")["games"];
        assert_eq!([&games[0]["reason"], &games[1]["reason"]], ["aborted", "resigned"]);
    }
}

#[test]
fn the_house_refuses_a_level_of_the_other_game() {
    let mut story = Story::new();
    let ann = story.join_knowing("ann");
    for (request, levels) in [
        (seek(json!({"house": "perfect"})), "easy, medium or hard"),
        (seek(json!({"opponent": "house-careful"})), "easy, medium or hard"),
        (json!({"type": "seek", "house": "hard"}), "careful, perfect or cunning"),
    ] {
        story.says(ann, &request).hears(ann, "bad_message");
        assert!(story.last(ann, "error")["message"].as_str().unwrap().ends_with(levels));
    }
}

#[test]
fn the_house_moves_in_a_later_batch_and_never_loses_on_time() {
    let mut story = Story::new();
    let ann = story.join_knowing("ann");
    let asked = seek(json!({"house": "hard", "me": 2, "move_ms": 1_000}));
    story.says(ann, &asked).hears(ann, "start").waits(Duration::ZERO).hears(ann, "invitation");

    let square = story.last(ann, "invitation")["legal"][0].clone();
    story.says(ann, &json!({"type": "move", "game": 1, "square": square}));
    let late = std::mem::take(&mut story.server.house_moves);
    story.waits(Duration::from_secs(1)).hears(ann, "invitation");
    assert_eq!(story.last(ann, "invitation")["ply"], 3);

    story.server.house_moves = late;
    story.waits(Duration::ZERO).hears(ann, "");
}

#[test]
fn a_search_that_a_restart_has_cut_off_begins_again() {
    let mut story = Story::new();
    let ann = story.join_knowing("ann");
    story.says(ann, &seek(json!({"house": "easy", "me": 2})));

    let mut story = story.restarted();
    let ann = story.join_knowing("ann");
    story.says(ann, &json!({"type": "resume", "game": 1, "me": 2})).hears(ann, "start");
    story.waits(Duration::ZERO).hears(ann, "invitation");
}

#[test]
fn the_house_searches_in_only_so_many_games_and_no_flood_takes_them_all() {
    let mut story = Story::new();
    let [ann, flood] = ["ann", "flood"].map(|name| story.join_knowing(name));
    let asked = seek(json!({"house": "hard", "me": 1}));
    let flooded = limits::SEARCHED_GAMES_FOR_ANYONE;
    story.step((0..flooded).map(|_| (flood, event_from(&asked))).collect());
    story.skip().says(flood, &asked).hears(flood, "limit");

    let game = flooded + 1;
    story.says(ann, &asked).says(ann, &json!({"type": "resign", "game": game}));
    story.hears(ann, "start invitation resigned");
    story.says(flood, &seek(json!({"house": "random", "me": 1}))).hears(flood, "start invitation");

    let hello = json!({"type": "hello", "protocol": 1, "variants": ["ultimate"]});
    let mut crowd = Vec::new();
    for guest in (flooded..limits::SEARCHED_GAMES).map(|number| ConnectionId(number as u64)) {
        let events = [story.server.opened(), event_from(&hello), event_from(&asked)];
        crowd.extend(events.map(|event| (guest, event)));
    }
    story.step(crowd);
    story.says(ann, &json!({"type": "rematch", "game": game})).hears(ann, "limit");
    story.says(ann, &asked).hears(ann, "limit");
    story.says(flood, &json!({"type": "resign", "game": 1}));
    story.says(ann, &asked).hears(ann, "start invitation");
}

#[test]
fn a_bot_with_a_connection_for_each_game_is_asked_on_the_right_one() {
    let mut story = Story::new();
    let hello = json!({"name": "bot", "token": "bot".repeat(16), "variants": ["ultimate"]});
    let [classic, ultimate] = ["classic", "ultimate"].map(|variant| {
        let bot = story.greet(hello.clone());
        story.says(bot, &json!({"type": "seek", "variant": variant, "standby": true}));
        bot
    });
    let ann = story.join_knowing("ann");
    story.says(ann, &json!({"type": "seek"})).says(ann, &json!({"type": "resign", "game": 1}));
    story.waits(limits::REMATCH_TIME).skip().says(ann, &json!({"type": "rematch", "game": 1}));
    story.hears(classic, "wants_rematch").hears(ultimate, "");
}
